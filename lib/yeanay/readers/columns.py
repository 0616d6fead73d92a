"""Which column plays which role, and its cells in that role."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import cells
from .cells import fold, text, texts
from .vocabulary import MEMBER_COLUMNS, ROLLCALL_COLUMNS

Roles = dict[str, list[int]]  # each role's columns, by position
SIDES = {"member": MEMBER_COLUMNS, "rollcall": ROLLCALL_COLUMNS}
STAND_INS = {"member": ("name",), "rollcall": ("bill", "title", "date")}


def listed(names: Any) -> list[str]:
    """One name or several, as a list."""
    return [text(name) for name in (names if pd.api.types.is_list_like(names) else [names])]


def positions_of(header: Iterable[str], names: list[str]) -> list[int]:
    """Where these columns stand, in any letter case."""
    header = [column.casefold() for column in header]
    return [i for name in names for i, column in enumerate(header) if column == name.casefold()]


def find_roles(
    table: pd.DataFrame, usual: Mapping[str, str], named: Mapping[str, list[str]]
) -> Roles:
    """Find each role's column: the one that the user named, or else the surest usual name."""
    found = {role: positions_of(table.columns, named[role]) for role in usual if role in named}
    taken = {i for role, positions in found.items() if role not in SIDES for i in positions}
    header: dict[str, list[int]] = {}
    for position, column in enumerate(table.columns):
        if position not in taken:
            header.setdefault(fold(column), []).append(position)
    for role, names in usual.items():
        positions = next((header[name] for name in names.split() if name in header), [])
        if not found.get(role) and len(positions) > 1:
            raise ValueError(f"Two columns are called {table.columns[positions[0]]!r}. Keep one.")
        found[role] = found.get(role) or positions
    first, last = found.pop("first_name", []), found.pop("last_name", [])
    if "name" in usual and "name" not in named and found["name"] in ([], first, last):
        found["name"] = first + last or found["name"]
    elif first and fold(table.columns[found["name"][0]]) in {"name", "nom"} and not last:
        found["name"] = first + found["name"]
    return {role: positions for role, positions in found.items() if positions}


def id_columns(roles: Roles, side: str) -> list[int]:
    """The id of a member or roll call, or what can stand in for one."""
    return next((roles[role] for role in (side, *STAND_INS[side]) if role in roles), [])


def joined(table: pd.DataFrame, positions: list[int]) -> pd.Categorical:
    """One column as text, or several joined by spaces."""
    column = texts(table.iloc[:, positions[0]])
    for position in positions[1:]:
        left, right = column, texts(table.iloc[:, position])
        size = len(right.categories) + 1
        codes, pairs = pd.factorize((left.codes.astype(int) + 1) * size + right.codes + 1)
        lefts, rights = ["", *left.categories], ["", *right.categories]
        column = cells.recode(
            codes, [text(f"{lefts[p // size]} {rights[p % size]}") for p in pairs]
        )
    return column


def typed(table: pd.DataFrame, dayfirst: bool | None) -> pd.DataFrame:
    """Parse the text columns that have a role. "NA" can be a party or a name, but not a title."""
    for role in table.columns.intersection(["party", *list(ROLLCALL_COLUMNS)[1:]]):
        column: Any = table[role].array
        if role == "party":
            column = cells.one_spelling(column)
        elif role == "date":
            column = cells.dates(column, dayfirst)
        else:
            column = column.remove_categories(column.categories.intersection(list(cells.MISSING)))
        table = table.assign(**{role: column})
    return table


def as_written(column: pd.Series, missing: Collection[str] = ()) -> Any:
    """A column with no role: clean text, or numbers if it is plainly numbers."""
    if column.dtype.kind != "O":
        return column.array
    written = pd.Series(np.asarray(texts(column)), dtype="str")
    written = written.mask(written.isin(missing))
    numeric = written.dropna().str.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?(e-?\d+)?").all()
    return pd.to_numeric(written).to_numpy() if numeric else written.array
