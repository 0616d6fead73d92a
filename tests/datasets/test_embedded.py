import yeanay as yn
from yeanay.datasets.embedded import SENATE_109


def test_the_senate_has_its_counts_and_no_president():
    senate = yn.datasets.senate_109()
    assert (senate.shape, senate.n_votes) == ((101, 645), 62_742)
    assert senate.members["party"].value_counts().to_dict() == {"R": 55, "D": 45, "I": 1}
    assert senate.rollcalls[["date", "title", "text", "category"]].notna().all(axis=None)
    assert SENATE_109.stat().st_size < 300_000


def test_one_per_bill_finds_the_final_vote():
    final = yn.datasets.senate_109().one_per_bill(["s3930-109"])
    assert final.tally.loc["s259-109.2006", ["yea", "nay"]].tolist() == [65, 34]
