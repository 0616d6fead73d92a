"""The tables of members and of roll calls, matched to the votes by id."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
import pandas as pd

from . import cells
from .cells import fold
from .columns import SIDES, STAND_INS, Roles, as_written, find_roles, joined, positions_of, typed
from .vocabulary import COLUMNS


def side_table(
    table: pd.DataFrame,
    side: str,
    ids: pd.Index,
    key: list[str],
    named: Mapping[str, list[str]],
    dayfirst: bool | None,
) -> pd.DataFrame:
    """The rows for these ids, from the table of members or of roll calls.

    ``key`` names the columns that hold these ids in the votes, and ``named`` is ``columns=``.
    """
    usual = SIDES[side] | ({"title": COLUMNS["title"] + " name"} if side == "rollcall" else {})
    roles = find_roles(table, usual, named)
    positions, keys = _id_column(table, roles, side, ids, key)
    wanted = ids.map(cells.id_key)
    roles.pop(side, None)
    about = typed(pd.DataFrame({r: joined(table, p) for r, p in roles.items()}), dayfirst)
    about = about.reindex(range(len(table))).apply(np.asarray) if roles else about
    taken = {*positions, *(i for role in roles for i in roles[role])}
    for i, column in enumerate(table.columns):
        if column and i not in taken and column not in {*about, side}:
            about[column] = as_written(table.iloc[:, i])
    about = about.reindex(range(len(table))).set_axis(keys)[keys.isin(wanted)]
    about = about[~about.astype(str).reset_index(allow_duplicates=True).duplicated().to_numpy()]
    if about.index.has_duplicates:
        raise ValueError(
            f"The {side}s table has rows that differ for the ids "
            f"{ids[wanted.isin(about.index[about.index.duplicated()])][:5].tolist()}. Keep one row "
            f"for each, or name the columns that tell them apart with columns={{{side!r}: [...]}}."
        )
    return about.reindex(wanted).set_axis(ids)


def _id_column(
    table: pd.DataFrame, roles: Roles, side: str, ids: pd.Index, key: list[str]
) -> tuple[list[int], pd.Index]:
    """The surest column that holds some of the votes' ids, and each row's id in it."""
    folded = [fold(column) for column in table.columns]
    as_in_votes = positions_of(table.columns, [column for column in key if column])
    spare = [[i] for name in ("id", "number", "") for i, f in enumerate(folded) if f == name]
    stand_ins = [roles.get(role) for role in STAND_INS[side]]
    # A column without a name may only count the rows, so it is the last resort.
    tried = [as_in_votes, roles.get(side), *(s for s in spare if folded[s[0]]), *stand_ins]
    if not (as_in_votes or side in roles or "id" in folded):
        tried += [s for s in spare[::-1] if _is_label(table.iloc[:, s[0]], ids)]
    for positions in filter(None, tried):
        keys = joined(table, positions).map(cells.id_key, na_action="ignore")
        if keys.isin(ids.map(cells.id_key)).any():
            return positions, pd.Index(keys, dtype=object)
    raise ValueError(
        f"No id column of the {side}s table ({table.columns[:30].tolist()}) holds the votes' "
        f"{side} ids, such as {ids[:3].tolist()}. Name it with columns={{{side!r}: ...}}, or "
        "pass rows= if a wide table of votes lies the other way round."
    )


def _is_label(column: pd.Series, ids: pd.Index) -> bool:
    """Whether an unnamed column holds ids: one that counts rows must match the votes' exactly."""
    found = [cells.id_key(cell) for cell in column]
    counts = any(found == [str(i + first) for i in range(len(found))] for first in (0, 1))
    return not counts or set(found) == set(ids.map(cells.id_key))
