import re

import pandas as pd
from bs4 import BeautifulSoup

from chapters import ROOT, SCORECARD, outputs, stored
from yeanay.book import claim, findings, holds, scorecard_html

# Everyday words here, which need no link.
PLAIN = {"member", "vote", "cast", "party"}


def test_the_readme_repeats_the_headline_counts():
    n = findings().groupby("paper")["verdict"].value_counts()
    congress, italy = n["Gerrish and Blei"], n["Longo et al."]
    tried = italy["carries over"] + italy["does not carry over"]
    readme = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    assert (
        f"{congress.sum()} claims: {congress['reproduced']} reproduced, {congress['close']} close, "
        f"{congress['partly reproduced']} partly reproduced, {congress['not reproduced']} not "
        f"reproduced and {congress['not testable']} not testable."
    ) in readme
    assert f"{italy['carries over']} of the {tried} that we tried" in readme


def test_no_claim_about_the_italian_senate_counts_as_reproduced_or_refuted():
    verdicts = set(findings().query("paper == 'Longo et al.'")["verdict"])
    assert verdicts <= {"carries over", "does not carry over", "illustration only", "not testable"}


def test_a_row_links_to_its_cell_and_its_terms_and_keeps_text_as_text():
    part = holds("x < y", False, "3")
    row = claim("k", "§1", "<b>Ideal points</b>", part, data="d", note="other & Other ideal point")
    table = pd.DataFrame({"claim": [row], "chapter": ["part/page"]})
    page = BeautifulSoup(scorecard_html(table, ["ideal point", "Other"]), "html.parser")
    assert {link.text: link["href"] for link in page.find_all("a")} == {
        "Ideal points": "reference/glossary.html#term-ideal-point",
        "Other": "reference/glossary.html#term-Other",
        "See the test": "part/page.html#claim-k",
    }
    assert page.select_one(".statement").text == "<b>Ideal points</b>."
    assert [cell.text for cell in page.select("tbody :is(th, td)")] == ["x < y", "yes", "3 misses"]


def test_every_glossary_term_on_the_scorecard_is_linked():
    glossary = (ROOT / "book/reference/glossary.md").read_text(encoding="utf-8")
    terms = set(re.findall(r"\n\n(\w.*)\n  \S", glossary)) - PLAIN
    html = "".join(out.data.get("text/html", "") for out in outputs(stored(SCORECARD)))
    page = BeautifulSoup(html, "html.parser")
    linked = {link["href"].partition("#term-")[2] for link in page.find_all("a")}
    for link in page.find_all("a"):
        link.decompose()
    text = " ".join(line.text for line in page.select(".claim > p"))
    used = {term.replace(" ", "-") for term in terms if re.search(rf"\b{term}s?\b", text)}
    assert len(linked) > 20
    assert used <= linked
