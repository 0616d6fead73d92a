"""Votes in a long or wide table, with optional tables of members and roll calls."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..rollcalls import RollCalls
from . import cells
from .cells import fold
from .columns import SIDES, find_roles, listed, positions_of, typed
from .files import Source, read_table
from .layouts import find_layout, long_records, wide_records
from .records import assemble, describe_rollcalls
from .side_tables import side_table
from .vocabulary import COLUMNS, ROLLCALL_COLUMNS, own_words
from .voteview import read_voteview


def read_votes(
    votes: Source,
    members: Source | None = None,
    rollcalls: Source | None = None,
    *,
    rows: Literal["votes", "members", "rollcalls"] | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    words: Mapping[Any, str] | None = None,
    ignore: str | Iterable[str] = (),
    dayfirst: bool | None = None,
    sep: str | None = None,
    encoding: str = "utf-8-sig",
    sheet: str | None = None,
    name: str = "",
) -> RollCalls:
    """Read a long or wide table of votes from CSV, TSV, Excel, Parquet or a DataFrame.

    Whatever could be read two ways raises a ValueError that names the option to settle it.
    Members come out in order of id, and roll calls in order of date and then id.

    Parameters
    ----------
    votes
        The table of votes: a path, a URL or a DataFrame.
    members
        An optional table of members, given the same way and matched to the votes by id.
    rollcalls
        An optional table of roll calls, given the same way and matched to the votes by id.
    rows
        What a row of ``votes`` is: one vote, one member or one roll call. By default the
        column names tell.
    columns
        Your names for columns, by role, such as ``{"vote": "how", "party": "club"}``. An id may
        take several: ``{"rollcall": ["year", "number"]}``.
    words
        Your words or numbers for votes, each mapped to "yea", "nay", "abstain", "absent",
        "excused" or "no record".
    ignore
        Columns to leave out.
    dayfirst
        Whether 01/02/2024 is the first of February.
    sep
        What separates a text file's columns, as in ``pandas.read_csv``. Naming it reads a large
        file faster.
    encoding
        A text file's encoding, as in ``pandas.read_csv``.
    sheet
        The workbook's sheet of votes.
    name
        What to call this legislature.

    Examples
    --------
    >>> from io import StringIO
    >>> rc = read_votes(StringIO("Name;Partei;V1;V2\\nAda;NA;Ja;Nein\\nBo;SPD;ja;Enthaltung"))
    >>> rc.casts.loc["Bo"].tolist(), rc.members["party"].tolist()
    (['yea', 'abstain'], ['NA', 'SPD'])
    """
    if rows not in (None, "votes", "members", "rollcalls"):
        raise ValueError(f"rows= is 'votes', 'members' or 'rollcalls', not {rows!r}.")
    named = {role: listed(names) for role, names in (columns or {}).items()}
    if unknown := [role for role in named if role not in COLUMNS]:
        raise ValueError(f"columns= takes the roles {list(COLUMNS)} as keys, not {unknown}.")
    tables = {"vote": read_table(votes, "votes", sep=sep, encoding=encoding, sheet=sheet)}
    for side, source in (("member", members), ("rollcall", rollcalls)):
        if source is not None:
            tables[side] = read_table(source, f"{side}s", sep=sep, encoding=encoding)
    present = [column for table in tables.values() for column in table.columns]
    ignored = listed(ignore)
    for wanted in [*ignored, *(column for names in named.values() for column in names)]:
        if not positions_of(present, [wanted]):
            raise ValueError(f"There is no column {wanted!r} among {present[:30]}.")
    if ignored:
        for side, table in tables.items():
            kept = np.delete(np.arange(table.shape[1]), positions_of(table.columns, ignored))
            tables[side] = table.iloc[:, kept]

    table = tables.pop("vote")
    voteview = {"congress", "chamber", "rollnumber", "icpsr", "castcode"}
    if voteview <= set(map(fold, table.columns)) and not (named or words):
        sides = tables.get("member"), tables.get("rollcall")
        return read_voteview(table, *sides, dayfirst=dayfirst, name=name)
    roles = find_roles(table, COLUMNS, named)
    layout = rows or find_layout(table, roles)
    if layout == "votes":
        records = long_records(table, roles, own_words(words))
    else:
        records = wide_records(table, roles, own_words(words), layout[:-1], sure=rows is not None)

    about = {side: pd.DataFrame(index=records[side].cat.categories) for side in SIDES}
    for side, other in tables.items():
        key = [table.columns[position] for position in roles.get(side, [])]
        about[side] = side_table(other, side, about[side].index, key, named, dayfirst)
    carried = [role for role in ROLLCALL_COLUMNS if role in records]  # the id comes first
    described = describe_rollcalls(typed(records[carried], dayfirst))
    described = about["rollcall"].combine_first(described).reindex(described.index)
    if "subjects" in described:
        described["subjects"] = described["subjects"].map(cells.subjects)
    if "text" in described and "title" not in described:
        described["title"] = described["text"]
    records = typed(records.drop(columns=carried[1:]), dayfirst)
    return assemble(records, about["member"], described, name)
