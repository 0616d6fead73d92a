"""Predictions for the roll calls on which every vote went one way."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

# A member's own record of lone dissent counts against at least this many imaginary ones.
LEAST_SHRINKAGE = 0.1


class Unanimous(NamedTuple):
    """The unanimous roll calls, which a learned prior's fit leaves out.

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
