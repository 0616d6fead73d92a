"""`make report`, on simulated legislatures written as a user would write them."""

import csv
import os
import re
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import report
import yeanay as yn
from browser import PHONE, reading
from chapters import ROOT

NAMES = [
    "</script><script>window.ran = 1</script>",
    "=1+1",
    "+44 $x^$ {{ 7*7 }}",
    "-Dash <img src=x.png>",
    "@At {glue:text}`x` *y*",
    "山田 太郎",
]
PARTIES, SUBJECTS = ["=Left", "<b>$Right$"], ["-Tax <i>", "@Health $\\x$"]


def simulated(n_members, n_rollcalls, seed=0):
    """A wide table of votes, by members who run from left to right."""
    rng = np.random.default_rng(seed)
    x = np.linspace(-1.5, 1.5, n_members)[:, None]
    odds = (x - rng.normal(0, 0.6, n_rollcalls)) * rng.choice([-4, 4], n_rollcalls)
    votes = np.where(rng.logistic(size=odds.shape) < odds, "yes", "no")
    names = pd.Index([f"Member {seed}{n:02}" for n in range(n_members)], name="name")
    return pd.DataFrame(votes, names, [f"V{seed}{n:02}" for n in range(n_rollcalls)])


def make(folder, **variables):
    variables = {name: str(value) for name, value in variables.items()}
    said = report.write_report({**variables, "OUT": str(folder / "out")})
    return said, BeautifulSoup((folder / "out/report.html").read_bytes(), "html.parser")


def section(page, title):
    return " ".join(page.find("h2", string=title).parent.get_text(" ").split())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """A report on two parties, with markup and formulas for names, in UTF-16 and odd words."""
    folder, votes = tmp_path_factory.mktemp("it's {a} $folder"), simulated(30, 60)
    titles = [
        f'=HYPERLINK("{n}") <script>alert({n})</script> $5 {"z" * (n % 11)} $6' for n in range(60)
    ]
    tables = {
        "VOTES": votes.replace({"yes": "P", "no": "C"}).rename_axis("member"),
        "MEMBERS": pd.DataFrame(
            {"name": [*NAMES, *votes.index[6:]], "party": np.repeat(PARTIES, 15)},
            votes.index.rename("member"),
        ),
        "ROLLCALLS": pd.DataFrame(
            {"title": titles, "subjects": SUBJECTS * 30}, votes.columns.rename("rollcall")
        ),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", encoding="utf-16")
    options = "encoding=utf-16, words={P: yea, C: nay}, anchor='=Left', name='<u>Rat</u>'"
    said, page = make(folder, **{name: folder / f"{name}.csv" for name in tables}, OPTIONS=options)
    return folder / "out", said, page


def test_the_page_has_every_analysis_and_none_of_the_lesson(awkward):
    _, said, page = awkward
    assert "Skipped" not in said
    assert len(page.select("figure img[alt]")) == 4
    assert len(page.select(".yeanay-explorer")) == 2
    assert "The choice is 1 dimension" in section(page, "How many dimensions?")
    text = page.get_text().replace(NAMES[4], "")
    assert not re.search(r"```|\{\w+(:\w+)?\}|[Ee]xercise|import |senator|\bnan\b", text)
    assert not page.select("pre, code")


def test_it_warns_of_text_that_the_coder_cannot_read_and_uses_the_subjects(awkward):
    _, said, page = awkward
    assert "knows only 0% of the words" in said
    assert "knows only 0% of the words" in page.find(id="notes").get_text()
    assert "The 2 issues come from your subjects" in section(page, "Issue adjustments")
    assert "recover only" in said
    assert "Read little into any adjustment" in said  # none was simulated
    assert said.count("Warning") == 3


def test_names_stay_text_in_the_page_and_its_figures(awkward):
    _, _, page = awkward
    assert set(NAMES) <= {cell.get_text() for cell in page.select("td")}
    assert "<script>alert(" in section(page, "The worst-fitted members and votes")
    assert page.h1.get_text().endswith("<u>Rat</u>")
    assert len(page.select("script")) == 4
    links = [tag.get("src") or tag["href"] for tag in page.select("[src], [href]")]
    assert all(link.startswith(("data:", "#")) for link in links)
    figure = b64decode(page.img["src"].partition(",")[2])
    assert set(PARTIES) <= set(ElementTree.fromstring(figure).itertext())


def test_text_stays_text_in_the_csv_files_and_numbers_stay_numbers(awkward):
    folder, _, _ = awkward
    cells = []
    for path in folder.glob("*.csv"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            cells += [
                cell for row in csv.reader(file, quoting=csv.QUOTE_NONNUMERIC) for cell in row
            ]
    assert not [c for c in cells if isinstance(c, str) and c.startswith(tuple("=+-@\t\r"))]
    assert {"'=1+1", f"'{NAMES[3]}", NAMES[0], NAMES[5]} <= set(cells)
    assert "'=Left" in pd.read_csv(folder / "dna.csv").columns
    points = pd.read_csv(folder / "ideal-points.csv").sort_values("member")
    assert np.corrcoef(points["ideal_point"], range(30))[0, 1] < -0.9  # the anchor flips them
    assert (points["lower"] < points["upper"]).all()


@pytest.mark.browser
def test_the_page_works_on_a_phone_with_no_network(awkward):
    with reading(awkward[0]) as reader, reader.open("report", width=PHONE) as page:
        for explorer in page.locator(".yeanay-explorer").all():
            explorer.get_by_label("Find a member").fill("山田")
            explorer.get_by_label("Find a member").press("Enter")
            assert explorer.locator(".name").text_content() == f"{NAMES[5]} (=Left)"
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth && !window.ran")
    assert reader.problems == []


def test_a_court_beside_another_bloc_replaces_only_the_earlier_report(tmp_path):
    pd.concat([simulated(9, 60), simulated(4, 10, seed=1)]).to_csv(tmp_path / "court.csv")
    (out := tmp_path / "out").mkdir()
    (out / "report.html").write_text('<meta name="yeanay-files" content="report.html dna.csv">')
    for name in ("dna.csv", "notes.csv"):
        (out / name).write_text("old")
    rng = np.random.default_rng(0)
    words = {"Steuern": "Abgabe Zoll Erbe Umsatz Gewinn", "Strafen": "Haft Raub Mord Betrug Zeuge"}
    cases = pd.DataFrame({"rollcall": simulated(9, 60).columns, "subjects": [*words] * 30})
    cases["text"] = [" ".join(rng.choice(words[area].split(), 4)) for area in cases["subjects"]]
    cases.loc[40:, "subjects"] = None
    cases.to_csv(tmp_path / "cases.csv", index=False)
    said, page = make(tmp_path, VOTES=tmp_path / "court.csv", ROLLCALLS=tmp_path / "cases.csv")
    assert "4 members who never vote with the largest bloc (Member 100" in said
    assert "The choice is 1 dimension" in section(page, "How many dimensions?")
    assert "No member has a party" in section(page, "Political DNA")
    assert "2 issues come from topics fitted to your texts" in section(page, "Issue adjustments")
    assert (pd.read_csv(out / "issues.csv")["Steuern"] > 0.5).tolist() == [True, False] * 30
    assert len(pd.read_csv(out / "ideal-points.csv")) == 9
    assert [(out / name).exists() for name in ("dna.csv", "notes.csv")] == [False, True]


def test_a_short_ord_file_of_one_party_gets_a_data_check_and_reasons(tmp_path):
    lines = [
        f"1110000{n}41 0ALABAMA 20001{'AB' * n:11}{v}" for n, v in enumerate([166, 611, 111], 1)
    ]
    (tmp_path / "s.ord").write_text("\n".join(lines))
    said, page = make(tmp_path, VOTES=tmp_path / "s.ord")
    assert "3 members and 3 roll calls" in section(page, "Data check")
    assert "Too few roll calls" in section(page, "Ideal points")
    assert "only one party" in section(page, "Political DNA")
    assert "no text or subjects" in section(page, "Issue adjustments")
    assert said.count("Skipped") == 8


def test_a_bad_file_gives_the_reader_s_message_and_changes_nothing(tmp_path):
    (tmp_path / "bad.csv").write_text("member,rollcall,vote\nA,1,yes\nB,1,perhaps\n")
    (tmp_path / "report").mkdir()
    (tmp_path / "report/report.html").write_text('<meta name="yeanay-files" content="report.html">')
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="perhaps") as refusal:
        yn.read_votes(tmp_path / "bad.csv")
    environment = {**os.environ, "VOTES": "bad.csv"}
    command = [sys.executable, ROOT / "book/_tools/report.py"]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr == f'{refusal.value}\nOptions go in OPTIONS="...".\n'
    assert contents(tmp_path) == before


def test_it_replaces_no_input_and_no_file_of_the_user_s(tmp_path):
    (tmp_path / "report.html").write_text(
        '<meta name="yeanay-files" content="report.html fit.csv">'
    )
    for name in ("fit.csv", "dna.csv"):
        (tmp_path / name).write_text("mine")
    report.check_room(tmp_path, {"report.html", "fit.csv"}, [])
    with pytest.raises(ValueError, match=r"would replace .*dna\.csv"):
        report.check_room(tmp_path, {"dna.csv"}, [])
    with pytest.raises(ValueError, match=r"would replace .*fit\.csv"):
        report.write_report({"VOTES": str(tmp_path / "fit.csv"), "OUT": str(tmp_path)})


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"VOTES": ""}, "make report VOTES=my.csv"),
        ({"MEMBERS": "nowhere.csv"}, "MEMBERS: there is no file"),
        ({"OPTIONS": "colour='red'"}, "takes rows, columns, .*; not colour"),
        ({"OPTIONS": "anchor=Die Linke"}, "Cannot read OPTIONS"),
        ({"OPTIONS": "cp1252"}, "Cannot read OPTIONS"),
        ({"OUT": __file__}, "is a file"),
    ],
)
def test_a_bad_command_is_explained(variables, message):
    with pytest.raises(ValueError, match=message):
        report.write_report({"VOTES": __file__, **variables})


def test_options_are_read_and_never_run():
    text = "words={1: yea, -1: 'no record'}, dayfirst=True, anchor=CDU/CSU, name=print(1)"
    assert report.parse_options(text, yn.read_votes) == {
        "words": {1: "yea", -1: "no record"},
        "dayfirst": True,
        "anchor": "CDU/CSU",
        "name": "print(1)",
    }
