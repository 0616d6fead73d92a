"""Cleaning, ternary coding and standardising (section 2 of the paper)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..rollcalls import RollCalls


def clean(rc: RollCalls) -> RollCalls:
    """Drop roll calls with no yea or nay, such as secret ballots, and members with none."""
    if not isinstance(rc, RollCalls):
        raise ValueError(f"Pass a RollCalls, not a {type(rc).__name__}: yn.RollCalls(votes, ...).")
    voted = rc.votes.to_numpy() != 0
    if not voted.any():
        raise ValueError("No member cast a yea or a nay; check how the votes are coded.")
    rc = rc.select(members=voted.any(axis=1), rollcalls=voted.any(axis=0))
    if len(parties := rc.members["party"].dropna().unique()) < 2:
        raise ValueError(
            f"Political DNA compares parties, and these members have {list(parties) or 'none'}. "
            "Give the members table a 'party' column with two or more, or use fit_ideal_points."
        )
    return rc


def in_fixed_order(rc: RollCalls) -> RollCalls:
    """Roll calls by id and members by their votes, so that no tie falls by the input's order."""
    columns = np.argsort(rc.rollcalls.index.astype(str))
    codes, members = rc.codes[:, columns], rc.members
    keys = list(
        zip(map(bytes, codes), members["party"].fillna(""), map(str, members.index), strict=True)
    )
    rows = sorted(range(len(keys)), key=keys.__getitem__)
    return RollCalls.from_codes(codes[rows], members.iloc[rows], rc.rollcalls.iloc[columns])


def standardise(votes: NDArray, observed: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Give each column's observed cells mean 0 and variance 1. All other cells are 0.

    A constant column is all 0. The paper scales to unit length, which differs by one factor.
    """
    counts = np.maximum(observed.sum(axis=0), 1)
    matrix = votes - votes.sum(axis=0) / counts
    matrix *= observed
    spread = np.sqrt(np.einsum("ij,ij->j", matrix, matrix) / counts)
    matrix /= np.where(spread > 0, spread, 1)
    return matrix


def check_count(name: str, value: Any) -> None:
    """Refuse anything but a whole number from 1 up."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 1:
        raise ValueError(f"{name} must be a whole number, 1 or more, not {value!r}.")
