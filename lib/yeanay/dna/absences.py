"""Which gaps in a member's record are evidence, and which are only unobserved."""

import numpy as np
from numpy.typing import NDArray

from ..rollcalls import Cast, RollCalls

READINGS = ("shared", "missing", "recorded", "zero")
COLLEAGUES = 10  # enough to give a rate of absence, and few enough to be mostly of one party
CHANCE = 0.05  # the usual level of a test
BLOCK = 1000  # members compared with all the others at a time, which bounds the memory


def observed_cells(rc: RollCalls, absences: str) -> NDArray[np.bool_]:
    """Members × roll calls: the cells that this reading of absences takes as evidence."""
    if absences not in READINGS:
        raise ValueError(f"absences must be one of {list(READINGS)}, not {absences!r}.")
    if absences == "zero":
        return np.ones(rc.shape, dtype=bool)
    present, absent = _is(rc, Cast.YEA, Cast.NAY, Cast.ABSTAIN), _is(rc, Cast.ABSENT)
    if absences == "recorded":
        return present | absent
    if absences == "shared" and absent.any():
        return present | shared_absences(rc.votes.to_numpy(), present, absent)
    return present


def shared_absences(
    votes: NDArray, present: NDArray[np.bool_], absent: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """The absences at which a member's colleagues were away more than that member usually is.

    A walkout passes this test, and a habit of staying away does not. Colleagues are found from
    the votes, not the parties, so that a member's label cannot leak into their own record.
    """
    # Sums of small whole numbers are exact in single precision, on any processor.
    away, due = absent.astype(np.float32), (present | absent).astype(np.float32)
    habit = absent.sum(axis=1) / (present | absent).sum(axis=1).clip(1)
    divided = votes[:, (votes > 0).any(axis=0) & (votes < 0).any(axis=0)].astype(np.float32)
    shared = absent.copy()
    for start in range(0, len(votes), BLOCK):
        rows = slice(start, start + BLOCK)
        colleagues = _colleagues(divided, rows).astype(np.float32)
        # One more colleague, who is present, keeps a lone absentee from making a walkout.
        shared[rows] &= colleagues @ away > habit[rows, None] * (colleagues @ due + 1)
    # Whoever is often away will miss the odd walkout too, even another party's.
    by_habit_alone = habit ** shared.sum(axis=1)
    return shared & (by_habit_alone < CHANCE)[:, None]


def _colleagues(votes: NDArray, rows: slice) -> NDArray[np.bool_]:
    """For each of these members, those who agree with them most often when both vote."""
    cast = abs(votes)
    # Laplace's rule of succession: agreeing on one vote out of one shows little.
    agreement = (votes[rows] @ votes.T) / (cast[rows] @ cast.T + 2)
    np.fill_diagonal(agreement[:, rows], -1)
    count = min(COLLEAGUES, -(-len(votes) // COLLEAGUES))  # a tenth of a small body
    least = np.partition(agreement, -count)[:, [-count]]
    return (agreement >= least) & (agreement > 0)


def _is(rc: RollCalls, *casts: Cast) -> NDArray[np.bool_]:
    return np.array([cast in casts for cast in Cast])[rc.codes]
