"""Long and wide tables of votes, each turned into one record per vote.

Both note in ``roles`` which columns served as ids, so that other tables can be matched to them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import union_categoricals

from ..rollcalls import Cast, check_size
from . import cells
from .cells import fold, texts
from .columns import SIDES, Roles, id_columns, joined, positions_of
from .records import check_shape
from .vocabulary import KNOWN_COLUMNS, meaning, to_casts

Words = Mapping[str, Cast]
TOTALS = ("total", "totals", "totale", "gesamt", "summe")


def find_layout(table: pd.DataFrame, roles: Roles) -> str:
    """What a row is, from the names of the columns: "votes", "members" or "rollcalls"."""
    member, rollcall = (id_columns(roles, side) for side in SIDES)
    if (member and "rollcall" in roles) or ("vote" in roles and (member or rollcall)):
        return "votes"
    if member and rollcall:
        raise ValueError(
            f"The columns {table.columns[member + rollcall].tolist()} describe both members and "
            "roll calls. Name the column of votes with columns={'vote': ...}, or say what a row "
            "is with rows='members' or rows='rollcalls'."
        )
    return "rollcalls" if rollcall or "vote" in roles else "members"


def long_records(table: pd.DataFrame, roles: Roles, own: Words) -> pd.DataFrame:
    """A table that has a row for each vote."""
    spare = positions_of(table.columns, ["id"])[:1]
    if spare and "name" in roles and "member" not in roles:
        # A bare "id" is the member's if it recurs, and always with the same name.
        pairs = table.iloc[:, spare + roles["name"]].drop_duplicates()
        if len(pairs) < len(table) and pairs.iloc[:, 0].is_unique:
            roles["member"] = [spare.pop()]
    for side in SIDES:
        roles[side] = id_columns(roles, side) or [spare.pop() for _ in spare]
    if missing := [role for role in ("member", "rollcall", "vote") if not roles.get(role)]:
        raise ValueError(
            f"Cannot tell which of {table.columns[:30].tolist()} is the {missing[0]}. Name it with "
            f"columns={{{missing[0]!r}: ...}}, or pass rows= if this is a wide table."
        )
    # Counted on the raw cells, since cleaning millions of distinct ids would take minutes.
    check_shape(len(table), *(table.iloc[:, roles[side]].nunique().max() for side in SIDES))
    records = _records(table, roles)
    votes = pd.Categorical(records.pop("vote"))
    hint = f" They are in the column {table.columns[roles['vote'][0]]!r}; columns= names another."
    return records.assign(cast=to_casts(votes, own, hint))


def wide_records(
    table: pd.DataFrame, roles: Roles, own: Words, side: str, sure: bool
) -> pd.DataFrame:
    """A table that has a row for each member, or for each roll call.

    ``side`` says which, and ``sure`` whether the user said so.
    """
    check_size(*table.shape)
    names = table.columns
    blocks = (table.iloc[:, i : i + 500].to_numpy().ravel("F") for i in range(0, len(names), 500))
    parts = map(texts, blocks)
    every = union_categoricals([p.set_categories(p.categories.astype("str")) for p in parts])
    words, grid = every.categories, every.codes.reshape(len(names), -1)  # columns × rows; -1 blank
    told = sure or side == "rollcall" or "member" in roles or "party" in roles
    found, voting = _sort_columns(names, grid, words, roles, own, side)
    roles[side] = found[side]

    labels = names[voting]
    # With no header, or one that is a cell short, a row of votes stands in its place.
    headless = {Cast.YEA, Cast.NAY} <= {meaning(label, own) for label in labels} or (
        fold(names[found[side][0]]) not in {"", *KNOWN_COLUMNS}
        and all(_is_vote(label, own) for label in labels)
    )
    if len(voting) < (1 if sure else 2) or headless:
        raise ValueError(
            f"Cannot find the votes among the columns {names[:30].tolist()}. A long table needs a "
            "header, and columns={'member': ..., 'rollcall': ..., 'vote': ...} for unusual names; "
            "a wide one needs a header with a cell over every column. Check sep= as well."
        )
    if (repeated := labels.map(cells.id_key).duplicated()).any():
        raise ValueError(f"The columns {labels[repeated][:5].tolist()} repeat. Rename or drop one.")
    # A lone cell is a note and not a member, and a sum is neither a member nor a roll call.
    has_vote: Any = (grid[voting] >= 0).any(axis=0)
    lone = ~has_vote & ((grid[names != ""] >= 0).sum(axis=0) < 2) & (side == "member")
    total = np.isin(grid[found[side][0]], np.flatnonzero(words.map(fold).isin(TOTALS)))
    about = _records(table[~(lone | total)], found, has_vote[~(lone | total)])
    row_ids = about[side].cat.categories.astype(str)
    if not told and row_ids.str.contains(r"\d").all() and not labels.str.contains(r"\d").any():
        raise ValueError(
            f"The rows {row_ids[:3].tolist()} look like roll calls and the columns "
            f"{labels[:3].tolist()} like members. Pass rows='rollcalls' if so, or rows='members'."
        )

    grid = grid[voting][:, table.index.get_indexer(about.index)]
    odd = [meaning(word, own) is None and len(word) > 2 for word in words]
    suspects = labels[np.array([*odd, False])[grid].any(axis=1)][:5].tolist()
    hint = f" If the columns {suspects} are not votes, list them in ignore=." if suspects else ""
    if len(row_ids) < len(about):
        hint += " If this is a long table, name its member, rollcall and vote with columns=."
    casts = to_casts(pd.Categorical.from_codes(grid.ravel(), words), own, hint)
    records = about.take(np.tile(np.arange(len(about)), len(voting))).assign(cast=casts)
    across = "rollcall" if side == "member" else "member"
    records[across] = cells.ids(texts(labels)).repeat(len(about))
    return records


def _is_vote(word: str, own: Words) -> bool:
    return meaning(word, own) is not None or word in {"1", "0", "-1", "6", "9"}


def _sort_columns(
    names: pd.Index, grid: NDArray, words: pd.Index, roles: Roles, own: Words, side: str
) -> tuple[Roles, list[int]]:
    """The columns that describe a row, by role or name, and those that hold votes."""

    def where(test: Callable[[str], Any], blank: bool = False) -> Any:
        return np.array([*(bool(test(word)) for word in words), blank])[grid]

    # Each of these has a truth value for every column.
    has_side = where(lambda word: meaning(word, own) in (Cast.YEA, Cast.NAY)).any(axis=1)
    has_nay = where(lambda word: meaning(word, own) == Cast.NAY).any(axis=1)
    votelike = where(lambda word: meaning(word, own) or re.fullmatch(r"[-+]?\d?", word)).any(axis=1)
    only_votes = where(lambda word: _is_vote(word, own), blank=True).all(axis=1)
    used = np.flatnonzero((grid >= 0).any(axis=1)).tolist()
    named = np.flatnonzero(names != "").tolist()
    folded = names.map(fold).tolist()

    # A roll call may be called "Region", and a member "Bill". But "female" may hold yes and no.
    misnamed = {i for i in named if has_nay[i] and only_votes[i] and "male" not in folded[i]}
    misnamed -= set(roles.get("party", []))
    found = {r: roles[r] for r in SIDES[side] if r in roles and not misnamed & set(roles[r])}
    usual = {*" ".join(SIDES[side].values()).split(), "id", "number", "age", "notes", *TOTALS}
    taken = {i for positions in found.values() for i in positions}
    rest = [i for i in named if i in misnamed or not (i in taken or folded[i] in usual)]

    if side not in found:  # try a bare "id", a name or title, the first column, and the index
        plain = [i for i in used if folded[i] in {"id", "number"}][:1]
        first = [i for i in rest[:1] if i == named[0] and not (has_side[i] or only_votes[i])]
        first = [i for i in first if not votelike[i] or len(set(grid[i])) == grid.shape[1]]
        index = [i for i in used if i < min(named, default=0)][-1:]
        found[side] = plain or id_columns(found, side) or first or index
        if not found[side]:
            raise ValueError(
                f"None of the columns {names[:30].tolist()} seems to name the {side}s. Add one, or "
                f"choose it with columns={{{side!r}: ...}}."
            )
    rest = [i for i in rest if i not in found[side]]
    start = next((i for i in rest if votelike[i]), len(names))
    if stray := [i + 1 for i in used if i > start and votelike[i] and not folded[i]]:
        raise ValueError(f"Columns {stray[:5]} hold votes but have no name. Give each its id.")

    # A column with no vote in it describes the row if its name or its place sets it apart.
    numbered = np.array(names.str.contains(r"\d"))
    by_name = all(numbered[i] for i in rest if votelike[i])
    apart = [i for i in sorted({*rest} & {*used}) if not (votelike[i] or numbered[i])]
    apart = [i for i in apart if by_name or (i < start and np.ptp(grid[i]) > 0)]
    apart = apart if start < len(names) else []  # no known word at all: let them be listed
    found |= {names[i]: [i] for i in apart if side == "member" and folded[i] not in KNOWN_COLUMNS}
    return found, [i for i in rest if i not in apart]


def _records(table: pd.DataFrame, roles: Roles, has_vote: NDArray | None = None) -> pd.DataFrame:
    """Each role as text, without the empty rows and notes, which lack an id."""
    sides = [side for side in SIDES if side in roles]
    records = pd.DataFrame({role: joined(table, roles[role]) for role in roles}, table.index)
    lacking = records[sides].isna().any(axis=1)
    if (lost := lacking & (records["vote"].notna() if has_vote is None else has_vote)).any():
        raise ValueError(
            f"Rows {records.index[lost][:5].tolist()} have a vote but no "
            f"{' or no '.join(sides)} id. Fill it in, or remove them."
        )
    records = records[~lacking] if lacking.any() else records
    return records.assign(**{side: cells.ids(pd.Categorical(records[side])) for side in sides})
