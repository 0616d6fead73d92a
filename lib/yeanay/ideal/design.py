"""What a fit is given, checked and laid out as arrays."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..rollcalls import RollCalls


@dataclass(frozen=True)
class Design:
    """The roll calls and members that have a vote, and what is known of them."""

    votes: NDArray  # roll calls × members: 1, -1 or 0
    voted: NDArray
    minority: NDArray  # the size of each roll call's losing side
    theta: NDArray  # roll calls × issues, less theta_centre
    theta_mean: NDArray  # weighted by minority, since contested votes are what place members
    theta_centre: NDArray  # theta_mean, or zeros
    regions: NDArray  # regions × members: 1 or 0
    members: pd.Index
    rollcalls: pd.Index
    issues: pd.Index

    @property
    def shape(self) -> tuple[int, int]:
        return self.votes.shape

    @classmethod
    def of(
        cls,
        rc: RollCalls,
        issues: pd.DataFrame | ArrayLike | None,
        regions: str | None,
        centred: bool = True,
    ) -> Design:
        if not isinstance(rc, RollCalls):
            raise ValueError("Give the votes as RollCalls: see read_votes() and RollCalls().")
        signs = rc.votes.to_numpy()
        has_votes, was_voted = signs.any(axis=1), signs.any(axis=0)
        votes = np.ascontiguousarray(signs[has_votes].T[was_voted], dtype=np.float32)
        voted = np.abs(votes)
        minority = (voted.sum(axis=1) - np.abs(votes.sum(axis=1))).astype(float) / 2
        members = rc.members[has_votes]
        _check_comparable(voted, minority > 0, members["name"])

        table = issue_table(issues, rc.rollcalls.index)[was_voted]
        theta = np.nan_to_num(table.to_numpy(dtype=float))
        theta_mean = np.average(theta, axis=0, weights=minority)
        if regions is not None and regions not in members:
            raise ValueError(f"regions={regions!r} is not one of {members.columns.tolist()}.")
        places = pd.get_dummies(members[regions]) if regions else np.zeros((len(members), 0))
        return cls(
            votes,
            voted,
            minority,
            np.ascontiguousarray(theta - theta_mean * centred, dtype=np.float32),
            theta_mean,
            theta_mean * centred,
            np.ascontiguousarray(places.T, dtype=np.float32),
            members.index,
            table.index,
            table.columns.rename("issue"),
        )


def _check_comparable(voted: NDArray, contested: NDArray, names: pd.Series) -> None:
    """Members share a scale only if a chain of contested roll calls links them."""
    if not contested.any():
        raise ValueError(
            "No roll call has both a yea and a nay, so nothing tells the members apart. "
            "Check how the nays are coded, or add contested roll calls."
        )
    linked, count = voted[contested.argmax()] > 0, 0
    while linked.sum() > count:
        count = linked.sum()
        linked = ((voted @ linked > 0) & contested) @ voted > 0
    apart = (contested @ voted > 0) & ~linked
    if apart.any():
        raise ValueError(
            f"{apart.sum()} members (such as {names[apart].iloc[0]}) share no contested roll call "
            f"with {count} others (such as {names[linked].iloc[0]}), so they cannot be put on one "
            "scale. Fit each chamber or term by itself, with select(members=...)."
        )


def issue_table(issues: pd.DataFrame | ArrayLike | None, ids: pd.Index) -> pd.DataFrame:
    """θ in the order of the roll calls. A row of NaN or of zeros means no known issue."""
    if issues is None:
        return pd.DataFrame(index=ids)
    if not isinstance(issues, pd.DataFrame):
        shape = np.shape(issues)
        if len(shape) != 2 or shape[0] != len(ids):
            raise ValueError(f"issues must be {len(ids)} roll calls × issues, not {shape}.")
        issues = pd.DataFrame(np.asarray(issues), index=ids)
    missing = ids[~ids.isin(issues.index)]
    if len(missing) or not (issues.index.is_unique and issues.columns.is_unique):
        cause = f"{len(missing)} have no row, such as {missing[:3].tolist()}"
        raise ValueError(
            f"issues does not line up with the roll calls: "
            f"{cause if len(missing) else 'it repeats a roll call or an issue'}. Index it like "
            "rc.rollcalls, with a row of NaN where the issues are unknown."
        )
    table = issues.reindex(ids).apply(pd.to_numeric, errors="coerce").astype(float)
    total, blank = table.sum(axis=1, skipna=False), issues.reindex(ids).isna().all(axis=1)
    sound = (table >= 0).all(axis=1) & (((total - 1).abs() < 0.02) | (total == 0))
    if not (sound | blank).all():
        raise ValueError(
            "Each row of issues must hold shares that sum to one; the row for roll call "
            f"{ids[~(sound | blank)].tolist()[0]!r} does not. Divide each row by its sum."
        )
    return table
