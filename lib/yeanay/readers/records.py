"""From records of (member, roll call, cast) to the matrix, whatever their order."""

from __future__ import annotations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import Cast, RollCalls, check_size

_TWO_IN_ONE = (
    "If two members or two roll calls share an id, name the columns that tell them apart, as in "
    "columns={'member': ['name', 'state']} or columns={'rollcall': ['date', 'number']}."
)


def check_shape(n_records: int, n_members: int, n_rollcalls: int) -> None:
    """Refuse a matrix that is too large, or so empty that an id column must be the wrong one."""
    check_size(n_members, n_rollcalls)
    cells = n_members * n_rollcalls
    id_per_row = cells > 20 and n_records <= max(n_members, n_rollcalls) < cells
    if id_per_row or cells > max(1_000_000, 50 * n_records):
        raise ValueError(
            f"{n_records:,} rows would make a nearly empty matrix of {n_members:,} members × "
            f"{n_rollcalls:,} roll calls, so an id column seems to number single votes. Name the "
            "right ones with columns={'member': ..., 'rollcall': ...}."
        )


def assemble(
    records: pd.DataFrame, members: pd.DataFrame, rollcalls: pd.DataFrame, name: str
) -> RollCalls:
    """Fill the matrix, with the roll calls in order of date and then of id.

    ``records`` has categorical ``member`` and ``rollcall`` columns and ``cast``; the two tables
    have a row for each category. Any further column describes the member. Unless ``members`` says
    otherwise, they take the value held on most roll calls, and in a tie the later one.
    """
    check_size(len(members), len(rollcalls))
    order = np.arange(len(rollcalls))
    if "date" in rollcalls:
        order = np.argsort(pd.to_datetime(rollcalls["date"]).to_numpy(), kind="stable")
    rows, casts = records["member"].cat.codes.to_numpy(), records["cast"].to_numpy()
    columns = np.argsort(order).astype(np.int32)[records["rollcall"].cat.codes.to_numpy()]
    recorded = casts != Cast.NO_RECORD.value
    codes = np.zeros((len(members), len(rollcalls)), dtype=np.int8)
    codes[rows[recorded], columns[recorded]] = casts[recorded]
    if (clash := recorded & (codes[rows, columns] != casts)).any():
        _refuse(records, clash, "cast")

    timed = records.assign(cast=np.where(recorded, columns.astype(np.float32), np.nan))
    for key in records.columns.drop(["member", "rollcall", "cast"]):
        spells = timed.groupby(["member", key])["cast"].agg(["count", "max"])
        spells = spells.reset_index().astype({key: "str"})
        if spells["member"].duplicated().any():
            _check_one_person(records[recorded], spells["member"], key)
            if key == "party":
                held = spells.sort_values("max", kind="stable").groupby("member")[key]
                members["parties"] = pd.Series({who: tuple(parties) for who, parties in held})
        ranked = spells.sort_values(["count", "max", key]).drop_duplicates("member", keep="last")
        usual = pd.Series(ranked[key].to_numpy(), ranked["member"].tolist())
        members[key] = members[key].astype(object).fillna(usual) if key in members else usual
    return RollCalls.from_codes(codes, members, rollcalls.iloc[order], name=name)


def describe_rollcalls(records: pd.DataFrame) -> pd.DataFrame:
    """A row for each roll call, from the columns that repeat on each of its records."""
    table = pd.DataFrame(index=records["rollcall"].cat.categories)
    for key in records.columns.drop("rollcall"):
        pairs = records.groupby(["rollcall", key]).size().index.to_frame(index=False)
        values = pd.Series(pairs[key].tolist(), pairs["rollcall"].tolist())
        if key == "date":  # each vote may bear its own time of day
            values = (
                values.groupby([values.index, pd.DatetimeIndex(values).date]).min().droplevel(1)
            )
        if values.index.has_duplicates:
            first = values.index[values.index.duplicated()].tolist()[0]
            raise ValueError(
                f"Roll call {first!r} has more than one {key}: {[*map(str, values[first])][:3]}. "
                f"{_TWO_IN_ONE} Or leave that column out with ignore=."
            )
        table[key] = values
    return table


def _check_one_person(records: pd.DataFrame, spells: pd.Series, key: str) -> None:
    """Nobody has two names, parties or seats on one roll call."""
    changed = records[records["member"].isin(spells[spells.duplicated()])]
    changed = changed.dropna(subset=key).drop_duplicates(["member", "rollcall", key])
    if (clash := changed.duplicated(["member", "rollcall"]).to_numpy()).any():
        _refuse(changed, clash, key)


def _refuse(records: pd.DataFrame, clash: NDArray[np.bool_], key: str) -> None:
    member, rollcall = records.loc[clash, ["member", "rollcall"]].astype(object).iloc[0]
    rows = records[(records["member"] == member) & (records["rollcall"] == rollcall)]
    found = [Cast(value).label if key == "cast" else value for value in rows[key].head(5)]
    raise ValueError(
        f"Member {member!r} is listed on roll call {rollcall!r} as {found}, in rows "
        f"{rows.index[:5].tolist()}. Keep the right one. {_TWO_IN_ONE}"
    )
