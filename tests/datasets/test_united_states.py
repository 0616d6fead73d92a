"""The US loaders on small made-up sources; tests/replication has the real ones."""

import json

import numpy as np
import pytest

import yeanay as yn
from yeanay.datasets import gerrish_blei, united_states

LEGISLATORS = b"""bioguide_id,lis_id,first_name,middle_name,last_name,suffix,wikipedia_id,icpsr_id
R000001,S001,Michael,D.,Roe,,Mike Roe (Alabama politician),1
R000002,S002,Michael,,Roe,Jr.,Mike Roe,
"""
NOMINATE = b"""chamber,icpsr,bioname,bioguide_id,nominate_number_of_votes,nokken_poole_dim1
President,9,"POE, Al",P000001,50,
House,1,"ROE, Mike",R000001,600,-0.1
House,91,"ROE, Mike",R000001,200,0.4
House,92,"ROE, Mike",R000001,,
"""


def vote(chamber, number, bill):
    yea, nay = ("S001", "S002") if chamber == "s" else ("R000001", "R000002")
    record = {
        **{"vote_id": f"{chamber}{number}-106.1999", "number": number, "session": "1999"},
        **{"chamber": chamber, "congress": 106, "date": "1999-02-12", "category": "passage"},
        "bill": {"congress": 106, "type": "hres", "number": bill, "title": "On the roll call"},
        "votes": {"Yea": [{"id": yea, "state": "AL"}], "Nay": [{"id": nay, "state": "MI"}]},
    }
    return {f"votes/1999/{chamber}{number}/data.json": json.dumps(record).encode()}


@pytest.fixture(autouse=True)
def made_up_sources(tmp_path, monkeypatch):
    sources = {
        "votes-106": vote("s", 17, 611) | vote("h", 1, 611) | vote("h", 2, 611) | vote("h", 3, 5),
        "bills-106": {"data.json": b'{"bill_id": "hres611-106", "official_title": "Unrelated"}'},
        "legislators": {"legislators.csv": LEGISLATORS},
        "nominate": {"data/H106_members.csv": NOMINATE},
        "gerrish-blei": {
            "example_data/mult.dat": b"106_h611 0:2 4999:1\n106_hr611 7:3\n",
            "example_data/gammas.dat": b"1 1\n1 3\n",
        },
    }
    monkeypatch.setenv("YEANAY_CACHE", str(tmp_path))
    for module in (united_states, gerrish_blei):
        monkeypatch.setattr(module, "read_source", sources.__getitem__)


@pytest.mark.parametrize("chamber", ["house", "senate"])
def test_members_get_bioguide_ids_and_distinct_names(chamber):
    rc = yn.datasets.congress(106, chamber)
    assert rc.members["name"].to_dict() == {"R000001": "Mike Roe (AL)", "R000002": "Mike Roe (MI)"}
    assert rc.votes.iloc[:, 0].to_dict() == {"R000001": 1, "R000002": -1}
    assert rc.member_id("Michael Roe Jr.") == "R000002"


def test_the_impeachment_does_not_borrow_another_bills_text():
    [row] = yn.datasets.congress(106, "senate").rollcalls.itertuples()
    assert (row.bill, row.text) == ("hres611-105", "On the roll call")


def test_the_authors_inputs_line_up_by_bill():
    house = yn.datasets.congress(106, "house")
    expected = [[0.25, 0.75], [0.25, 0.75], [np.nan, np.nan]]
    np.testing.assert_array_equal(yn.datasets.authors_issues(house), expected)
    assert yn.datasets.paper_sample(106, "house").rollcalls.index.tolist() == ["h2-106.1999"]
    counts = yn.datasets.authors_phrase_counts()
    assert counts.loc["hr611-106", [0, 7, 4999]].tolist() == [2, 0, 1]
    with pytest.raises(ValueError, match="issue_coder"):
        yn.datasets.authors_issues(yn.datasets.congress(106, "senate"))


def test_nominate_has_one_row_for_a_switcher_and_no_president():
    assert yn.datasets.nominate(106)["nokken_poole_dim1"].to_dict() == {"R000001": -0.1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((119, "house"), "voteview"),
        ((range(100, 103), "house"), "not 100"),
        (([], "house"), "empty"),
        (("111th", "house"), "101 to 118, not '111th'"),
        ((111, "x"), "'senate'"),
    ],
)
def test_a_wrong_term_names_the_choices(arguments, message):
    with pytest.raises(ValueError, match=message):
        yn.datasets.congress(*arguments)
