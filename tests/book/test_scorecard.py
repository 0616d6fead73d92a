import pandas as pd

from chapters import ROOT
from yeanay.book import claim, findings, holds, scorecard_html


def test_the_readme_repeats_the_headline_count():
    judged = findings().query("not illustrative")
    n = judged["verdict"].value_counts()
    sentence = (
        f"Of {len(judged)} published claims, {n['reproduced']} are reproduced, {n['close']} are "
        f"close, {n['not reproduced']} are not reproduced and {n['not testable']} cannot be tested."
    )
    assert sentence in " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())


def test_a_row_links_to_its_cell_and_keeps_text_as_text():
    row = claim("k", "§1", "<b>bold</b>", holds("x < y", False, "3"), data="d", note="a & b")
    html = scorecard_html(pd.DataFrame({"claim": [row], "chapter": ["part/page"]}))
    assert '<a href="part/page.html#claim-k">&lt;b&gt;bold&lt;/b&gt;</a>' in html
    assert "x &lt; y: yes → <b>3</b> (misses)" in html
    assert "<b>not reproduced</b>" in html
