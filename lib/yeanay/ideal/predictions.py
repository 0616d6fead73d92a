"""P(yea) in every cell."""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.typing import NDArray
from scipy.special import expit

from .design import Design
from .panels import chunks
from .terms import LogOdds, Moments, Posterior

NODES, WEIGHTS = (np.float32(part) for part in hermegauss(5))
SUREST = 30  # log-odds, so that no probability is exactly 0 or 1
# A member's own record of lone dissent counts against at least this many imaginary ones.
LEAST_SHRINKAGE = 0.1


def probabilities(
    q: Posterior, design: Design, plug_in: bool, out: NDArray, rows: NDArray, columns: NDArray
) -> None:
    """Fill these rows and columns of a table of roll calls × members."""
    log_odds, members = LogOdds(q, design), np.arange(len(columns))
    for rollcalls in chunks(np.arange(len(rows)), len(members)):
        odds = log_odds.moments(rollcalls, members)
        upset = _sigmoid_of_minus(np.abs(odds.mean)) if plug_in else _averaged_upset(odds)
        cells = rows[rollcalls] if len(columns) == out.shape[1] else np.ix_(rows[rollcalls], columns)
        out[cells] = np.abs(np.subtract(odds.mean > 0, upset, dtype=float))


def _averaged_upset(odds: Moments) -> NDArray:
    """The chance of the less likely vote, which keeps its digits, by Gauss-Hermite quadrature."""
    margin, sd = np.abs(odds.mean), np.sqrt(np.abs(odds.variance))
    upset = np.zeros_like(margin)
    for node, weight in zip(NODES, WEIGHTS / WEIGHTS.sum(), strict=True):
        upset += weight * _sigmoid_of_minus(margin + node * sd)
    return upset


def _sigmoid_of_minus(odds: NDArray) -> NDArray:
    """In place, and several times quicker than SciPy's."""
    np.exp(np.minimum(odds, SUREST, out=odds), out=odds)
    odds += 1
    return np.reciprocal(odds, out=odds)


class Unanimous(NamedTuple):
    """The roll calls on which every vote went one way, which a learned prior's fit leaves out.

    They place nobody, so their polarity is zero. What is left to know is the chance that one more
    voter would have dissented. Hide any one vote, and the rest are unanimous either because the
    roll call was, or because that vote was its lone dissent. So the odds of dissent are the ratio
    of lone dissents to the votes on unanimous roll calls.
    """

    columns: NDArray  # which roll calls
    popularity: NDArray
    habits: NDArray  # each member's odds of dissenting alone, as a multiple of the average

    @classmethod
    def of(cls, votes: NDArray) -> "Unanimous":
        """From members × roll calls."""
        yeas, nays = (np.count_nonzero(votes == side, axis=0) for side in (1, -1))
        minority, turnout, sides = np.minimum(yeas, nays), yeas + nays, np.sign(yeas - nays)
        columns, lone = (minority == 0) & (turnout > 0), (minority == 1) & (turnout > 2)
        lone_for_each = (lone.sum() + 0.5) / (columns.sum() + 0.5)
        popularity = sides[columns] * np.log1p(turnout[columns] / lone_for_each)

        seen = np.count_nonzero(votes[:, lone] == -sides[lone], axis=1)
        chances = np.count_nonzero(votes[:, columns | lone], axis=1)
        expected = chances * seen.sum() / max(chances.sum(), 1)
        # The habits are gamma distributed, as widely as the counts vary beyond luck.
        beyond_luck = max(((seen - expected) ** 2 - expected).sum(), 1e-9)
        shrinkage = max(LEAST_SHRINKAGE, expected @ expected / beyond_luck)
        return cls(columns, popularity, (seen + shrinkage) / (expected + shrinkage))

    def probabilities(self, plug_in: bool) -> NDArray:
        """These roll calls × members. Plugging in gives every member the average habit."""
        habits = np.zeros_like(self.habits) if plug_in else np.log(self.habits)
        margin = np.maximum(np.abs(self.popularity)[:, None] - habits, 0.1)  # still the favourite
        return expit(np.sign(self.popularity)[:, None] * margin)
