import pandas as pd
import pytest

import yeanay as yn
from yeanay.datasets.coder import FILE
from yeanay.topics import Topics, UnknownTextWarning


@pytest.fixture(scope="module")
def coder():
    return yn.datasets.issue_coder()


def test_size(coder):
    assert coder.counts.shape == (74, 5000)
    assert len(FILE.read_bytes()) < 1_500_000


@pytest.mark.parametrize(
    ("text", "issue"),
    [
        ("Names a facility of the Postal Service the Jane Doe Post Office", "Postal facilities"),
        ("Condemns the terrorist attacks and all acts of terrorism", "Terrorism"),
        ("Promotes renewable fuel and the production of oil and natural gas", "Energy"),
    ],
)
def test_plain_cases(coder, text, issue):
    assert coder.transform(text).idxmax(axis=1)[0] == issue


@pytest.mark.parametrize(
    "text",
    [
        "Erhöht den Mindestlohn für die Beschäftigten",
        "Einsatz der Bundeswehr in Afghanistan",
        "Projet de loi sur la protection de la nature",
        "Proyecto de ley de control ambiental",
        "Mozione sulla missione in Afghanistan",
        "Motie over de export van gas",
        "Hallituksen esitys eduskunnalle laiksi internet-palveluista",
        "House Third Reading: Given Immediate Effect Roll Call #35",
        "Reported Favorably Without Amendment",
        "On Agreeing to the Amendment: Amendment 4 to H R 2673",
        "No short title on file",
    ],
)
def test_other_languages_and_bare_procedure_are_not_coded(coder, text):
    assert coder.count_phrases(text).sum() > 0  # so a stray match is there to be refused
    assert (coder.coverage(text) == 0).all(axis=None)
    with pytest.warns(UnknownTextWarning, match="1 of 2 texts"):
        theta = coder.transform([text, "Medicare"])
    assert theta.isna().all(axis=1).tolist() == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Clean Water Act",
        "Iran Nonproliferation Act of 2000",
        "Third Reading: Medicare Prescription Drug Bill",
        "Honoring the life of César Chávez",
        "Los Angeles County Water Supply Act",
    ],
)
def test_short_english_titles_are_coded(coder, text):
    assert coder.transform(text).notna().all(axis=None)


def test_stored_counts_give_the_same_coder(coder, tmp_path):
    coder.counts.to_csv(tmp_path / "counts.csv")
    stored = Topics(pd.read_csv(tmp_path / "counts.csv", index_col=0))
    with pytest.warns(UnknownTextWarning):
        before, after = (t.transform(["Clean Water Act", "Third Reading"]) for t in (coder, stored))
    pd.testing.assert_frame_equal(before, after)


def test_coverage_tells_english_from_german(coder):
    english = coder.coverage(yn.datasets.senate_109().rollcalls["text"])
    german = coder.coverage("Der Bundestag stimmt über die Verlängerung des Einsatzes in Mali ab.")
    assert german["known_share"][0] < 0.2 < english["known_share"].mean()
