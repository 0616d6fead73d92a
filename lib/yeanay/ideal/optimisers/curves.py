"""A Newton step for the roll calls and the members together, in one dimension.

Two things make a chamber of disciplined parties slow to fit one Gaussian at a time. A roll call that
they split cleanly is held only by distant members, for whom a wider variance and a nearer mean are
the same loss, so its mean and covariance must move together. And a whole party can spread out at
almost no cost, if every roll call steepens to match.

Both show in a small summary. Put a few knots along the line, and add each vote's precision to the
knots on either side of its member. We take the Gauss-Newton step for that legislature of knots.
"""

import numpy as np
from numpy.typing import NDArray

from ..elbo import Elbo
from ..gaussians import Derivatives, invert, times
from ..panels import Panel
from ..scale import Blocks
from ..terms import Posterior

KNOTS = 10
EVEN_SHARE = 0.3  # knots are mostly at quantiles, but spread enough to be distinct
SAFE = 2.5  # log-odds, from which a vote's loss depends on mean - variance / 2 alone
SOFTENING = 64  # the variance at which the closed-form loss feels variance half as much
DAMPING = 0.1  # the share of q's own precision that is added to each curvature
LONGEST_STEP = 5.0  # of a roll call's mean
# A roll call has five parameters: the means of a and b, and var(a), cov(a, b) and var(b).
PATTERNS = np.array([[[1, 0], [0, 0]], [[0, 1], [1, 0]], [[0, 0], [0, 1]]])
_TRACES = np.einsum("ajk,bli->abijkl", PATTERNS, PATTERNS).reshape(9, 16)


class Knots:
    """The summary. It watches the votes pass, and then gives steps."""

    def __init__(self, q: Posterior) -> None:
        x = q["members"].mean[0]
        quantiles = np.sort(x)[np.arange(KNOTS) * (len(x) - 1) // (KNOTS - 1)]
        even = quantiles[0] + np.arange(KNOTS) * (np.ptp(quantiles) + 1e-6) / (KNOTS - 1)
        self.places = quantiles + EVEN_SHARE * (even - quantiles)
        between = np.interp(x, self.places, np.arange(KNOTS)) - np.arange(KNOTS)[:, None]
        self.shares = np.maximum(1 - np.abs(between), 0, dtype=np.float32)  # knots × members
        self.weights = np.empty((KNOTS, q["rollcalls"].mean.shape[1]))

    def __call__(self, panel: Panel, votes: Derivatives) -> None:
        self.weights[:, panel.rollcalls] = self.shares.take(panel.members, 1) @ votes.precision.T

    def prepare(self, elbo: Elbo, gradient: Blocks) -> None:
        """Invert the curvature."""
        rollcalls, x, weight = elbo.q["rollcalls"], self.places, self.weights
        mean, cov = rollcalls.mean, rollcalls.cov
        # How each of the five parameters moves the mean of a knot's log-odds, or half its variance.
        moves = np.array([x, x**0, x**2 / 2, x, x**0 / 2])
        odds, half_variance = moves[:2].T @ mean, moves[2:].T @ cov[[0, 0, 1], [0, 1, 1]]
        # How much a rise in that half variance looks like a rise in the mean.
        like = -np.clip(odds / SAFE, -1, 1) / (1 + half_variance * (2 / SOFTENING))
        polarity = mean[0] + like * (moves[:2].T @ cov[0])  # of moving the knot itself

        tables = weight, weight * like, weight * like**2
        pairs, own = moves[:, None] * moves, np.empty((5, 5, mean.shape[1]))
        own[:2, :2], own[:2, 2:] = pairs[:2, :2] @ tables[0], pairs[:2, 2:] @ tables[1]
        own[2:, :2], own[2:, 2:] = own[:2, 2:].swapaxes(0, 1), pairs[2:, 2:] @ tables[2]
        precision, q_precision = (
            elbo.log_joint("rollcalls").precision,
            elbo.q_precision["rollcalls"],
        )
        own[0, 0] = np.maximum(own[0, 0], elbo.from_votes["rollcalls"].precision[0, 0])
        own[:2, :2] += elbo.from_priors["rollcalls"].precision + DAMPING * q_precision
        outer = q_precision.reshape(4, 1, -1) * ((precision + q_precision) / 4).reshape(4, -1)
        own[2:, 2:] += (_TRACES @ outer.reshape(16, -1)).reshape(3, 3, -1)  # the entropy
        self.inverse = invert(own)[0]
        self._inverse_root = times(rollcalls.root.swapaxes(0, 1), q_precision)
        step = times(self.inverse[:2], self._in_five(gradient["rollcalls"]))
        self.inverse /= np.maximum(1, np.hypot(*step) / LONGEST_STEP)

        cross = np.repeat([tables[0] * polarity, tables[1] * polarity], [2, 3], axis=0)
        cross *= moves[:, :, None]
        self.follow = times(self.inverse, cross)  # minus how roll calls follow each knot
        of_members = self.shares @ elbo.log_joint("members").precision[0, 0] + 1
        alone = np.vecdot(weight, polarity**2 + cov[0, 0]) + self.shares.sum(axis=1) + 1
        together = np.diag(alone) - (cross @ self.follow.mT).sum(axis=0)
        self.knots_inverse, self.of_members = np.linalg.inv(together), of_members

    def steps(self, gradient: Blocks) -> tuple[NDArray, NDArray]:
        """The roll calls' step, and what to add to the steps that members' means take alone."""
        in_five, in_knots = (
            self._in_five(gradient["rollcalls"]),
            self.shares @ gradient["members"][0, 0],
        )
        knots = self.knots_inverse @ (
            in_knots - (self.follow @ in_five[:, :, None]).sum(axis=0)[:, 0]
        )
        five = times(self.inverse, in_five) - knots @ self.follow
        root = times(five[[[2, 3], [3, 4]]], self._inverse_root.swapaxes(0, 1)) / 2
        members = (knots - in_knots / self.of_members) @ self.shares
        return np.concatenate([five[:2, None], root], axis=1), members

    def _in_five(self, gradient: NDArray) -> NDArray:
        """A gradient in the means and square roots, as one in the five parameters."""
        in_cov = times(gradient[:, 1:], self._inverse_root) / 2
        parts = *gradient[:, 0], in_cov[0, 0], in_cov[0, 1] + in_cov[1, 0], in_cov[1, 1]
        return np.array(parts)
