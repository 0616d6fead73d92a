import json

import numpy as np
import pandas as pd
import pytest

import yeanay as yn
from yeanay.readers.terms import term_name

BILL = {"congress": 111, "number": 7, "type": "hr"}
RECORD = {
    "bill_id": "hr7-111",
    "official_title": "To count sheep.",
    "summary": {"text": "Counts them."},
    "subjects": ["Sheep", "Census"],
    "subjects_top_term": "Agriculture",
}


def write(path, record):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record))


def vote(folder, number, votes=None, *, chamber="h", congress=111, party="D", **fields):
    """Write a roll call whose voters are letters; a capital is the Vice President."""
    listed = {
        option: [
            "VP" if x == "V" else {"id": x, "display_name": x * 3, "party": party} for x in ids
        ]
        for option, ids in (votes or {"Yea": "a", "Nay": "b"}).items()
    }
    record = {
        **{"vote_id": f"{chamber}{number}-{congress}.2009", "number": number, "session": "2009"},
        **{"chamber": chamber, "congress": congress, "date": "2009-05-01T12:00:00-04:00"},
        **{"question": "On Passage", "votes": listed, **fields},
    }
    write(folder / f"{congress}/votes/2009/{chamber}{number}/data.json", record)


def test_an_election_of_the_speaker_is_known_by_its_question(tmp_path):
    votes = {"Smith": "ab", "Jones": "c"}
    vote(tmp_path, 1, votes, category="unknown", question="ELECTION OF SPEAKER")
    assert yn.read_congress_json(tmp_path).tally["abstain"].tolist() == [3]


def test_every_option_and_the_vice_president(tmp_path):
    vote(tmp_path, 1, {"Aye": "aV", "No": "b", "Present": "c", "Not Voting": "d"})
    vote(tmp_path, 2, {"Guilty": "b", "Not Guilty": "a", "Present, Giving Live Pair": "c"})
    vote(tmp_path, 3, {"Smith": "ab", "Jones": "c", "Not Voting": "d"}, category="leadership")
    vote(tmp_path, 4, {"Yea": "", "Nay": ""})
    assert yn.read_congress_json(tmp_path).casts.T.to_numpy().tolist() == [
        ["yea", "nay", "abstain", "absent"],
        ["nay", "yea", "abstain", "no record"],
        ["abstain", "abstain", "abstain", "absent"],
        ["no record"] * 4,
    ]


def test_order_is_by_day_and_number_whatever_the_clock_says(tmp_path):
    vote(tmp_path, 9, date="2009-05-01T23:50:00-04:00")
    vote(tmp_path, 10, date="2009-05-01T00:00:00-04:00")
    vote(tmp_path, 2, date="2009-01-06T12:00:00-05:00")
    table = yn.read_congress_json(tmp_path).rollcalls
    assert table.index.tolist() == ["h2-111.2009", "h9-111.2009", "h10-111.2009"]
    assert table["date"].dt.day.tolist() == [6, 1, 1]


@pytest.mark.parametrize(
    ("history", "party", "parties"),
    [
        (["R", "R", "D", "D", "D"], "D", ("R", "D")),
        (["D", "D", "D", "R", "R"], "D", ("D", "R")),
        (["D", "D", "R", "R"], "R", ("D", "R")),
        (["R", "R", "D", "R", "R"], "R", ("R",)),
        (["R", "R", "D"], "R", ("R",)),
        (["ID", None], "I", ("I",)),
    ],
)
def test_a_switcher_is_one_member(tmp_path, history, party, parties):
    for number, held in enumerate(history):
        vote(tmp_path, number, {"Yea": "a"}, party=held)
    members = yn.read_congress_json(tmp_path).members
    assert members[["name", "party", "parties"]].to_numpy().tolist() == [["aaa", party, parties]]


def test_text_comes_from_the_bill_or_else_from_titles(tmp_path):
    other = {"congress": 111, "number": 8, "type": "s"}
    vote(tmp_path, 1, bill=BILL, amendment={"purpose": "To add goats."})
    vote(tmp_path, 2, bill=other, amendment={"purpose": "No Statement of Purpose on File."})
    vote(tmp_path, 3, bill={**other, "title": "A bill on geese."})
    vote(tmp_path, 4, nomination={"title": "A judge"})
    vote(tmp_path, 5)
    write(tmp_path / "111/bills/hr/hr7/data.json", RECORD)
    table = yn.read_congress_json(tmp_path).rollcalls
    assert table[["bill", "title", "text", "text_source"]].fillna("").to_numpy().tolist() == [
        ["hr7-111", "To add goats.", "To count sheep.\n\nCounts them.", "summary"],
        ["s8-111", "On Passage", "A bill on geese.", "title"],
        ["s8-111", "A bill on geese.", "A bill on geese.", "title"],
        ["", "A judge", "A judge", "title"],
        ["", "On Passage", "", ""],
    ]
    assert table["subjects"].tolist() == [("Sheep", "Census"), (), (), (), ()]


def test_bills_from_another_folder_or_a_table(tmp_path):
    vote(tmp_path / "votes", 1, bill=BILL)
    write(tmp_path / "bills/data.json", {**RECORD, "summary": None})

    def read(bills):
        table = yn.read_congress_json(tmp_path / "votes", bills=bills).rollcalls
        return table[["text", "text_source"]].iloc[0].tolist()

    assert read(tmp_path / "bills") == ["To count sheep.", "title"]
    assert read(pd.DataFrame({"text": ["Mine"]}, ["hr7-111"])) == ["Mine", "summary"]
    with pytest.raises(ValueError, match="holds no bill"):
        read(tmp_path / "votes")
    with pytest.raises(ValueError, match="hr3590-111"):
        read(pd.DataFrame({"bill": ["hr7-111"], "text": ["Mine"]}))


def test_mixed_terms_are_listed_and_can_be_chosen(tmp_path):
    vote(tmp_path, 1)
    vote(tmp_path, 1, chamber="s")
    vote(tmp_path, 1, chamber="s", congress=112)
    for options in ({}, {"chamber": "senate"}, {"congress": 111}, {"congress": 99}):
        with pytest.raises(ValueError, match="111th House, 111th Senate, 112th Senate"):
            yn.read_congress_json(tmp_path, **options)
    assert yn.read_congress_json(tmp_path, chamber="House").name == "111th House"
    assert yn.read_congress_json(str(tmp_path), congress=112).name == "112th Senate"
    with pytest.raises(ValueError, match="'house' or 'senate'"):
        yn.read_congress_json(tmp_path, chamber="lords")


def test_clutter_and_copies_change_nothing(tmp_path):
    vote(tmp_path, 1, {"Yea": "aa", "Nay": "b"})
    vote(tmp_path / "copy", 1)
    vote(tmp_path, 2, {" YEA": "a", "nay": "b"})
    write(tmp_path / "index.json", [1, 2])
    write(tmp_path / "amendments/data.json", {"amendment_id": "hamdt1-111"})
    (tmp_path / "._data.json").write_bytes(b"\0\5\26\7")
    (tmp_path / "data.xml").write_text("<roll/>")
    marked = tmp_path / "111/votes/2009/h2/data.json"
    marked.write_text(marked.read_text(), encoding="utf-8-sig")
    assert yn.read_congress_json(tmp_path).votes.to_numpy().tolist() == [[1, 1], [-1, -1]]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: vote(folder, 2, {"Yea": "a", "Nay": "a"}), "h2-111.2009 gives a two"),
        (lambda folder: vote(folder, 2, {"Maybe": "a"}), "option 'Maybe'"),
        (lambda folder: vote(folder / "copy", 1, {"Nay": "ab"}), "Two files.*h1-111.2009"),
        (lambda folder: vote(folder, 2, date=None), "h2-111.2009.*format"),
        (lambda folder: vote(folder, 2, bill={"number": 1}), "h2-111.2009.*format"),
        (lambda folder: (folder / "cut.json").write_text('{"votes'), "cut.json is not JSON"),
    ],
)
def test_bad_files_are_named(tmp_path, spoil, message):
    vote(tmp_path, 1)
    spoil(tmp_path)
    with pytest.raises(ValueError, match=message):
        yn.read_congress_json(tmp_path)


def test_a_wrong_folder(tmp_path):
    with pytest.raises(ValueError, match="holds no roll call"):
        yn.read_congress_json(tmp_path)
    with pytest.raises(ValueError, match="not a folder"):
        yn.read_congress_json(tmp_path / "missing")


@pytest.mark.parametrize("seed", range(3))
def test_written_votes_read_back_in_any_order(tmp_path, seed):
    rng = np.random.default_rng(seed)
    votes = pd.DataFrame(rng.choice([1, -1, 0], (8, 12)), list("abcdefgh"))
    for number, column in votes.items():
        column = column.sample(frac=1, random_state=rng)
        words = {"Yea": 1, "Nay": -1, "Not Voting": 0}
        vote(tmp_path, number, {word: column.index[column == x] for word, x in words.items()})
    np.testing.assert_array_equal(yn.read_congress_json(tmp_path).votes, votes)


def test_ordinals():
    names = [term_name(number, "h").split()[0] for number in (1, 93, 102, 111, 113, 121)]
    assert names == ["1st", "93rd", "102nd", "111th", "113th", "121st"]
