"""read_votes, on tables as people write them."""

import gzip
from datetime import datetime
from io import StringIO

import numpy as np
import pandas as pd
import pytest

import yeanay as yn
from yeanay import rollcalls as container

LONG = """member_id,name,party,rollcall_id,date,title,vote
7,Ada Müller,NA,1,2021-03-04,Budget,yes
12,Bo Smith,SPD,1,2021-03-04,Budget,no
200,Cy Smith,SPD,1,2021-03-04,Budget,abstain
7,Ada Müller,NA,2,2021-03-25,Air,no
12,Bo Smith,SPD,2,2021-03-25,Air,absent
"""
WIDE = """member_id,name,party,1,2
7,Ada Müller,NA,yes,no
12,Bo Smith,SPD,no,absent
200,Cy Smith,SPD,abstain,
"""
BARE = "member,rollcall,vote\n7,1,yes\n12,1,no\n7,2,no\n"


def read(*tables, **options):
    return yn.read_votes(
        *(None if table is None else StringIO(table) for table in tables), **options
    )


def casts(rc):
    return {member: row.tolist() for member, row in rc.casts.iterrows()}


def column_of(*votes, **options):
    table = pd.DataFrame({"member": range(len(votes)), "rollcall": 1, "vote": list(votes)})
    return yn.read_votes(table, **options).casts[1].tolist()


def assert_is_the_sample(rc):
    assert casts(rc) == {7: ["yea", "nay"], 12: ["nay", "absent"], 200: ["abstain", "no record"]}
    assert rc.members["name"].tolist() == ["Ada Müller", "Bo Smith", "Cy Smith"]
    assert rc.members["party"].tolist() == ["NA", "SPD", "SPD"]
    assert rc.rollcalls.index.tolist() == [1, 2]


def each_line(change):
    return lambda text: "".join(change(n, line) + "\n" for n, line in enumerate(text.splitlines()))


SAVED = {
    "clean": str,
    "semicolons": lambda t: t.replace(",", ";"),
    "tabs": lambda t: t.replace(",", "\t"),
    "mark and CRLF": lambda t: "\ufeff" + t.replace("\n", "\r\n"),
    "mark and quotes": lambda t: (
        "\ufeff" + each_line(lambda n, x: '"' + x.replace(",", '","') + '"')(t)
    ),
    "case": lambda t: t.replace("yes", "YES").replace("member_id", "Member ID"),
    "spaces": lambda t: t.replace(",", " ,\xa0"),
    "empty rows": lambda t: "\n" + t.replace("\n12", "\n\n,,,,\n12") + "\n\n",
    "title": lambda t: "Roll call votes by member\n\n" + t,
    "padded title": lambda t: "Votes,,,,\nExported:,today,,,\n" + t,
    "title with a comma": lambda t: "Votes, 2021\n" + t.replace(",", ";"),
    "footnote": lambda t: t + "\nSource: the clerk\n",
    "leading zeros": lambda t: t.replace("\n7,", "\n007,"),
    "floats": lambda t: t.replace("\n200,", "\n200.0,").replace("\n12,", "\n1.2E+01,"),
    "R's row names": each_line(lambda n, x: f'"{n or ""}",{x}'),
    "pandas' index, read and saved": each_line(lambda n, x: f"{n - 1 if n else 'Unnamed: 0'},{x}"),
    "trailing delimiter": each_line(lambda n, x: x + ","),
    "extra column": each_line(lambda n, x: x + (",checked" if n else ",status")),
    "joined files": lambda t: t + t,
}


@pytest.mark.parametrize("table", [LONG, WIDE], ids=["long", "wide"])
@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it(table, way, tmp_path):
    (path := tmp_path / "votes.csv").write_bytes(SAVED[way](table).encode())
    assert_is_the_sample(yn.read_votes(path))


@pytest.mark.parametrize("way", ["clean", "empty rows", "title", "padded title", "footnote"])
def test_naming_the_delimiter_changes_nothing(way):
    assert_is_the_sample(read(SAVED[way](LONG), sep=","))


def test_votes_that_look_like_the_header_are_kept():
    assert casts(read(",0,1\nAda,0,1\nBo,1,0\n")) == {"Ada": ["nay", "yea"], "Bo": ["yea", "nay"]}


def test_a_pivoted_table():
    wide = pd.read_csv(StringIO(BARE)).pivot(index="member", columns="rollcall")
    assert yn.read_votes(wide).casts.equals(read(BARE).casts)


def test_a_compressed_file(tmp_path):
    (path := tmp_path / "votes.csv.gz").write_bytes(gzip.compress(LONG.encode()))
    assert_is_the_sample(yn.read_votes(path))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named(encoding, tmp_path):
    (path := tmp_path / "votes.csv").write_bytes(LONG.encode(encoding))
    with pytest.raises(ValueError, match="encoding="):
        yn.read_votes(path)
    assert_is_the_sample(yn.read_votes(path, encoding=encoding))


def test_a_workbook_with_a_cover_a_title_dates_and_numbers(tmp_path):
    table = pd.read_csv(StringIO(LONG), keep_default_na=False, parse_dates=["date"])
    with pd.ExcelWriter(path := tmp_path / "votes.xlsx") as book:
        pd.DataFrame([["Read me"]]).to_excel(book, sheet_name="cover", header=False, index=False)
        table.astype({"member_id": float}).to_excel(book, sheet_name="a", startrow=2, startcol=1)
        book.sheets["a"]["A1"] = "Votes of 2021"
        pd.DataFrame().to_excel(book, sheet_name="empty")
    assert_is_the_sample(rc := yn.read_votes(path))
    assert rc.rollcalls["date"].tolist() == [datetime(2021, 3, 4), datetime(2021, 3, 25)]


def test_a_workbook_with_several_tables(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "votes.xlsx") as book:
        for sheet, table in {"2021": BARE, "Members": "id,party\n7,A\n12,B"}.items():
            pd.read_csv(StringIO(table)).to_excel(book, sheet_name=sheet, index=False)
    with pytest.raises(ValueError, match=r"\['2021', 'Members'\].*sheet="):
        yn.read_votes(path)
    assert yn.read_votes(path, path, sheet="2021").members["party"].tolist() == ["A", "B"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", "no header"),
        ("member,rollcall,vote\n", "no header"),
        ("Ada,yes,no\nBo,no,no\n", "needs a header"),
        ("V1\tV2\nAda\t1\t0\nBo\t0\t1\n", "a cell over every column"),
        ("name,Tax,Air\nAda,pro,con\nBo,con,pro\n", r"'con' \(2×\), 'pro' \(2×\)"),
        ("name,V1,V2\nAda,1,\nBo,1,1\n", "blanks may be nays"),
        ("name,V1,V2\nAda,yes,\nBo,,yes\n", "blanks may be nays"),
        ("name,V1,V2\nAda,1,\nBo,absent,1\n", "blanks may be nays"),
        ('name,V1,V2\nAl,yes,no\n"Ada,yes,no\nBo,no,no\n', "close any that are open"),
        ("name,yes,no\nAda,1,0\nBo,0,1\n", "Cannot find the votes"),
        ("who,what,how\nAda,HR1,yes\nBo,HR1,no\nAda,HR2,no\n", "long table.*columns="),
        ("member,rollcall,how\nAda,1,yes\n", "is the vote. Name it with columns="),
        ("member,rollcall,vote,vote\nAda,1,yes,no\n", "Two columns are called 'vote'"),
        (BARE + "Smith, Bo,2,no\n", "line 5.*quotes"),
        (BARE + ",2,no\n", r"Rows \[5\] have a vote but no member"),
        (BARE + "007,3,no\n", r"\['007', '7'\] are the same number"),
        ("name,V1,V1\nAda,yes,yes\nBo,no,no\n", r"\['V1'\] repeat"),
        ("name,party,V1,,V3\nAda,A,yes,no,no\n", r"Columns \[4\] hold votes"),
        ("name,V1,V2,V3\nAda,#DIV/0!,1,0\nBo,1,0,1\n", "'#DIV/0!'"),
        ("name,V1,V2,V3\nAda,Pelosi,yes,no\nBo,Boehner,no,no\n", r"'Pelosi'.*\['V1'\].*ignore="),
        ("name,Tax,Air,War\nAda,yeah,yes,no\nBo,yeah,no,no\n", r"'yeah' \(2×\)"),
        ("name,date,V1,V2\nAda,2020-01-01,yes,no\n", "rows="),
    ],
)
def test_a_refusal_names_the_cause(table, message):
    with pytest.raises(ValueError, match=message):
        read(table)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"rows": "wide"}, "rows= is"),
        ({"columns": {"voter": "member"}}, "takes the roles"),
        ({"columns": {"party": "club"}}, "no column 'club'"),
        ({"ignore": "club"}, "no column 'club'"),
        ({"words": {"yea": "pro"}}, "maps each word of yours"),
    ],
)
def test_a_mistaken_option_is_refused(option, message):
    with pytest.raises(ValueError, match=message):
        read(BARE, **option)


def test_usual_words():
    yeas = ["Yea", "AYE", "yes", "for", "Ja", "oui", "sì", "SÍ", "Favorevole", "voor", True]
    nays = ["Nay", "no", "No", "against", "nein", "non", "nee", "Contrario", "não", False]
    assert column_of(*yeas, *nays) == ["yea"] * len(yeas) + ["nay"] * len(nays)
    rest = ["Present", "Enthaltung", "Not Voting", "no_show", "excused", "", None, "NA", "-"]
    assert column_of("no", *rest)[1:] == [
        *["abstain", "abstain", "absent", "absent", "excused"],
        *["no record"] * 4,
    ]


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ([1, 0, np.nan], ["yea", "nay", "no record"]),
        (["1", "0.0", "absent"], ["yea", "nay", "absent"]),
        ([True, False], ["yea", "nay"]),
        ([1, -1], ["yea", "nay"]),
        (["+1", "-1", "0"], ["yea", "nay", "absent"]),
        ([1, 6, 9, 0, 7], ["yea", "nay", "absent", "no record", "abstain"]),
        (["+", "-"], ["yea", "nay"]),
    ],
)
def test_plain_numbers_and_signs(votes, expected):
    assert column_of(*votes) == expected


@pytest.mark.parametrize(
    "votes",
    [
        *([1, 2], [1, 2, 3], [0, 1, 2], [1, 0, 9], [1, 9], [0, 1, 6], [1, 0.5], [0]),
        [0, 1, 2, 3, 4, 5, 6, 7],  # the Camera's codes, where 0 is a nay and 6 an absence
        [1, 0, 0, -1],  # more zeros than minus ones: the zeros may be the nays
        *(["yes", "no", 0], ["Y", "N", "P"], ["Y", "N", "A"], ["yes", "-"], ["+", "-", "0"]),
    ],
    ids=str,
)
def test_unclear_votes_are_refused(votes):
    with pytest.raises(ValueError, match=r"Cannot tell what these votes mean.*words="):
        column_of(*votes)


def test_unknown_words_are_all_listed_and_can_be_named():
    with pytest.raises(ValueError, match=r"'paired' \(2×\), 'maybe' \(1×\)"):
        column_of("yes", "maybe", "paired", "paired")
    assert column_of(1, 2, 3, words={1: "nay", 2.0: "yea", "3": "excused"}) == [
        "nay",
        "yea",
        "excused",
    ]
    assert column_of(1, 0, -1, words={-1: "absent"}) == ["yea", "nay", "absent"]
    assert column_of("X", "", words={"x": "yea", "": "nay"}) == ["yea", "nay"]
    assert column_of("no", "present", words={"Present": "absent"}) == ["nay", "absent"]


def test_attendance_is_not_votes():
    with pytest.raises(ValueError, match="no yea or nay"):
        column_of("Present", "Absent")


def test_columns_can_be_named():
    names = {"member": "who", "rollcall": "what", "vote": "How", "party": "club"}
    rc = read("who,what,how,club,party\nAda,HR1,yes,A,x\nBo,HR1,no,B,x\n", columns=names)
    assert casts(rc) == {"Ada": ["yea"], "Bo": ["nay"]}
    assert rc.members["party"].tolist() == ["A", "B"]


def test_a_wide_table_with_columns_beside_the_votes():
    rc = read(
        "Name,Kreis,Tax,Region,Air,Party,State,District\n"
        "Ada,Bonn,yes,no,no,SI,NV,1\nBo,Ulm,no,yes,,NA,NV,0\nTotal,,1,1,0,,,\n"
    )
    assert rc.casts.loc["Ada"].to_dict() == {"Air": "nay", "Region": "nay", "Tax": "yea"}
    assert rc.members[["party", "state", "Kreis"]].to_numpy().tolist() == [
        ["SI", "NV", "Bonn"],
        ["NA", "NV", "Ulm"],
    ]


@pytest.mark.parametrize("index", [None, ["a", "b", "c"], [30, 40, 50]])
def test_a_bare_matrix_takes_its_ids_from_the_index(index):
    table = pd.DataFrame([[1, 1], [-1, 1], [0, -1]], index)
    assert yn.read_votes(table).votes.equals(table.astype("int8"))


@pytest.mark.parametrize("first", ["rollcall", "vote", "Bill", "date"])
def test_roll_calls_in_rows_are_told_by_the_header(first):
    rc = read(f"{first},Ada,Bo\n2020-01-01,yes,no\n2020-01-02,no,no\n")
    assert casts(rc) == {"Ada": ["yea", "nay"], "Bo": ["nay", "nay"]}


def test_roll_calls_in_rows_under_no_name_need_the_option():
    table = ",Ada,Bo\nHR 1,yes,no\nHR 2,no,no\n"
    with pytest.raises(ValueError, match="rows='rollcalls'"):
        read(table)
    assert casts(read(table, rows="rollcalls")) == {"Ada": ["yea", "nay"], "Bo": ["nay", "nay"]}
    assert list(casts(read(table, rows="members"))) == ["HR 1", "HR 2"]
    with pytest.raises(ValueError, match="other way round"):
        read(",Ada,Bo\nTax,yes,no\nAir,no,no\n", "name,party\nAda,A\nBo,B\n")


def dates_of(*days, **options):
    table = pd.DataFrame({"rollcall": range(len(days)), "date": days, "Ada": "yes", "Bo": "no"})
    return yn.read_votes(table, **options).rollcalls["date"].sort_index().dt.strftime("%F").tolist()


@pytest.mark.parametrize(
    "days",
    [
        ("01/02/2024", "25/02/2024"),
        ("2/1/24", "2/25/24"),
        ("1.2.2024", "25.2.2024 10:30"),
        ("2024-02-01", "25.02.2024"),
        ("2024-02-01T23:30:00-05:00", "2024-02-25T00:10:00+01:00"),
        ("1 February 2024", "Feb 25, 2024"),
        (45323, 45347.5),
        (20240201, 20240225),
    ],
    ids=str,
)
def test_dates(days):
    assert dates_of(*days) == ["2024-02-01", "2024-02-25"]


def test_a_year_of_two_digits_is_never_in_the_future():
    year = datetime.now().year + 20
    assert dates_of(f"21/03/{year % 100:02}", f"21/03/{year}") == [
        f"{year - 100}-03-21",
        f"{year}-03-21",
    ]


def test_a_cell_may_hold_a_whole_bill():
    rc = read(BARE, None, f"rollcall,text\n1,{'x' * 200_000}\n2,short\n")
    assert rc.rollcalls["text"].str.len().tolist() == [200_000, 5]


def test_unclear_dates_are_never_guessed():
    with pytest.raises(ValueError, match=r"'01/02/2024' can be read two ways.*dayfirst="):
        dates_of("01/02/2024", "03/03/2024")
    assert dates_of("01/02/2024", dayfirst=True) == ["2024-02-01"]
    assert dates_of("01/02/2024", dayfirst=False) == ["2024-01-02"]
    for days in [("25/02/2024", "02/25/2024"), ("soon",), ("March 4",), ("2024-13-01",)]:
        with pytest.raises(ValueError, match="as a date"):
            dates_of(*days)


def test_the_side_tables_are_matched_however_ids_are_written():
    rc = read(
        BARE.replace("\n7,", "\n007,") + "1200,2,yes\n",
        ',id,name,party,zip\n0,12.0,Bo,NA,02139\n1,7,Ada,A,10001\n2,99,Other,B,\n3,"1,200",Di,a,\n',
        "Roll call;Date;Name;Summary;Topics\n"
        "02;2020-01-01;Air;NA;Energy, coal|Tax\n1;2020-05-01;T;x;\n",
    )
    assert rc.members["name"].to_dict() == {7: "Ada", 12: "Bo", 1200: "Di"}
    assert rc.members["party"].tolist() == ["A", "NA", "A"]
    assert rc.members.loc[12, "zip"] == "02139"
    assert rc.rollcalls["title"].to_dict() == {2: "Air", 1: "T"}
    assert rc.rollcalls["subjects"].tolist() == [("Energy, coal", "Tax"), ()]
    assert rc.rollcalls["text"].isna().tolist() == [True, False]
    assert casts(rc)[7] == ["nay", "yea"]


def test_voters_missing_from_the_members_table_keep_their_votes():
    rc = read(LONG, "member_id,party\n7,Green\n")
    assert rc.members["party"].tolist() == ["Green", "SPD", "SPD"]
    rc = read(BARE, "member,name,party\n7,Ada,Green\n")
    assert (rc.n_votes, rc.members["name"].tolist()) == (3, ["Ada", "12"])
    assert rc.members["party"].isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("rollcalls", "message"),
    [
        ("rollcall,subjects\nHR1,Tax\nHR2,Air\n", "No id column of the rollcalls table"),
        (",title,subjects\n0,A,Tax\n1,B,Air\n", "No id column of the rollcalls table"),
        ("rollcall,subjects\n1,Tax\n1,Air\n", r"rows that differ for the ids \[1\]"),
    ],
)
def test_issues_that_do_not_line_up_with_the_roll_calls(rollcalls, message):
    with pytest.raises(ValueError, match=message):
        read(BARE, None, rollcalls)


def test_issues_follow_ids_and_not_positions(tmp_path):
    table = pd.DataFrame({"subjects": [["Air", "Tax; duty"], ["War"], []]}, [2, 9, 1])
    table.to_parquet(tmp_path / "r.parquet")
    table.to_csv(tmp_path / "r.csv")
    for source in (table, tmp_path / "r.parquet", tmp_path / "r.csv"):
        rc = yn.read_votes(StringIO(BARE), rollcalls=source)
        assert rc.rollcalls["subjects"].to_dict() == {1: (), 2: ("Air", "Tax; duty")}


def test_a_member_listed_twice_is_merged_or_refused():
    assert casts(read(BARE + "7,1,Aye\n7,1,\n")) == casts(read(BARE))
    for other in ("no", "absent"):
        with pytest.raises(ValueError, match=r"Member 7 is listed on roll call 1 .* rows \[2, 5\]"):
            read(BARE + f"7,1,{other}\n")


def test_two_members_with_one_surname():
    table = "name,state,rollcall,vote\nUdall,CO,1,yes\nUdall,NM,1,yes\nKyl,AZ,1,no\n"
    with pytest.raises(ValueError, match=r"'Udall' is listed .* \['CO', 'NM'\].*columns="):
        read(table)
    rc = read(table, columns={"member": ["name", "state"]})
    assert list(casts(rc)) == ["Kyl AZ", "Udall CO", "Udall NM"]
    for header in ("first name,last name", "Vorname,Name", "nome,cognome"):
        rc = read(f"{header},V1,V2\nMark,Udall,1,0\nTom,Udall,1,0\n")
        assert list(casts(rc)) == ["Mark Udall", "Tom Udall"]
    rc = read("id,name,rollcall,vote\n1,Udall,1,yes\n2,Udall,1,yes\n1,Udall,2,no\n")
    assert casts(rc) == {1: ["yea", "nay"], 2: ["yea", "no record"]}
    with pytest.raises(ValueError, match="rows that differ"):
        read("name,rollcall,vote\nUdall,1,yes\n", "id,name\n1,Udall\n2,Udall\n")


def test_numbers_that_restart_each_year_are_not_merged():
    table = "member,year,roll,vote\nAda,2020,1,yes\nAda,2021,1,yes\nBo,2021,1,no\n"
    with pytest.raises(ValueError, match=r"Roll call 1 has more than one session.*columns="):
        read(table)
    assert read(table, columns={"rollcall": ["year", "roll"]}).shape == (2, 2)


def test_a_party_that_changes():
    rows = ["Ada,1,R,yes", "Ada,2,D,no", "Ada,3,d,no", "Bo,1,R,no", "Bo,10,I,no", "Cy,1,D,no"]
    for order in (rows, rows[::-1]):
        members = read("member,rollcall,party,vote\n" + "\n".join(order)).members
        assert members["party"].tolist() == ["D", "I", "D"]
        assert members["parties"].tolist() == [("R", "D"), ("R", "I"), ("D",)]


AWKWARD = {
    "identical roll calls": [[1, 1], [-1, -1], [1, 1]],
    "always yea": [[1, 1, 1], [1, -1, 1], [-1, 1, -1]],
    "one defector": [[1, 1], [1, 1], [1, -1], [-1, -1], [-1, -1]],
    "empty roll call": [[1, None, -1], [-1, None, 1]],
    "one vote": [[1, -1, 1], [-1, 1, 1], [None, -1, None]],
    "two blocs": [
        [1, -1, None, None],
        [-1, 1, None, None],
        [None, None, 1, 1],
        [None, None, -1, 1],
    ],
}


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_legislatures_are_read_whole(case):
    expected = yn.RollCalls(np.array(AWKWARD[case], dtype=float))
    wide = expected.casts.replace("no record", "")
    for table in (wide, wide.T, wide.stack().rename("vote")):
        assert read(table.to_csv()).casts.equals(expected.casts)


@pytest.mark.parametrize("seed", range(12))
def test_write_then_read_in_any_row_order(seed, tmp_path):
    rng = np.random.default_rng(seed)
    n, m = rng.integers(3, 40, size=2)
    members = pd.DataFrame(
        {"party": rng.choice(["NA", "None", 'A, "B"', "=1+1"], n)}, [f"M{i}" for i in range(n)]
    )
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(np.sort(rng.integers(0, 9, m)), "D")
    rollcalls = pd.DataFrame({"date": days, "title": [f"<b>{i}; $x, y" for i in range(m)]})
    rc = yn.RollCalls.from_codes(rng.integers(0, 6, (n, m)), members, rollcalls)
    suffix = ["csv", "tsv", "parquet", "xlsx"][seed % 4]
    if suffix == "xlsx":  # a workbook would store "=1+1" as a formula
        rc = rc.replace(members=rc.members.replace("=1+1", "C"))

    def saved(table, name):
        path = tmp_path / f"{name}.{suffix}"
        table = table.sample(frac=1, random_state=rng).reset_index().rename(columns=str)
        if suffix.endswith("sv"):
            table.to_csv(path, sep="\t" if suffix == "tsv" else ";", index=seed > 5)
        else:
            (table.to_excel if suffix == "xlsx" else table.to_parquet)(path)
        return path

    votes = [rc.casts.stack().to_frame("vote"), rc.casts, rc.casts.T][seed % 3]
    sides = saved(rc.members, "m"), saved(rc.rollcalls[["date", "title"]], "r")
    found = yn.read_votes(saved(votes, "v"), *sides)
    pd.testing.assert_frame_equal(found.casts, rc.casts)
    pd.testing.assert_frame_equal(found.members, rc.members, check_like=True)
    pd.testing.assert_frame_equal(found.rollcalls, rc.rollcalls, check_like=True)


def test_the_callers_table_is_left_alone():
    table = pd.read_csv(StringIO(LONG), keep_default_na=False).set_index("member_id", drop=False)
    before = table.copy()
    assert_is_the_sample(yn.read_votes(table))
    pd.testing.assert_frame_equal(table, before)


def test_a_long_row_is_refused_wherever_it_stands():
    rows = [f"{i % 100},{i // 100},yes" for i in range(20_002)]
    for position in (19_998, 19_999, 20_000):
        bad = [*rows[:position], "Smith, Bo,1,no", *rows[position:]]
        for sep in (None, ","):
            with pytest.raises(ValueError, match="quotes"):
                read("member,rollcall,vote\n" + "\n".join(bad), sep=sep)


@pytest.mark.parametrize(
    ("members", "rollcalls", "message"),
    [
        (np.arange(20_000), np.arange(20_000), "past the limit of 200,000,000 cells"),
        (np.arange(60) % 5, np.arange(60), "nearly empty matrix of 5 members × 60 roll calls"),
        (np.arange(9000) // 2, np.arange(9000) % 700, "nearly empty"),
    ],
)
def test_a_wrong_id_column_is_refused(members, rollcalls, message):
    with pytest.raises(ValueError, match=message):
        yn.read_votes(pd.DataFrame({"member": members, "rollcall": rollcalls, "vote": "yes"}))


def test_a_wide_table_past_the_limit(monkeypatch):
    monkeypatch.setattr(container, "MAX_CELLS", 5)
    with pytest.raises(ValueError, match="past the limit"):
        read(WIDE)
