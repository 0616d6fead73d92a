import pytest

import yeanay as yn
from yeanay.datasets.coder import FILE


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


def test_coverage_tells_english_from_german(coder):
    english = coder.coverage(yn.datasets.senate_109().rollcalls["text"])
    german = coder.coverage("Der Bundestag stimmt über die Verlängerung des Einsatzes in Mali ab.")
    assert german["known_share"][0] < 0.2 < english["known_share"].mean()
