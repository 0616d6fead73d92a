"""An approximate Newton step: each Gaussian's own, plus steps that they can only take together."""

import numpy as np
from numpy.typing import NDArray

from ..elbo import Elbo
from ..gaussians import invert, times
from ..priors import Laplace
from ..scale import Blocks, slopes
from .curves import Knots

# Where votes are nearly separated the curvature vanishes, and a free step would land far beyond
# the top. So a step's curvature has a share of q's own precision, and its length has a limit.
DAMPING = 0.3
LONGEST_STEPS = {"members": 0.3, "rollcalls": 2.0}
# Away from zero a Laplace prior has no curvature, and a fixed q none to share: we lend this many λ².
LENT_PRECISION = 1.0
# A square root has twice a mean's curvature, and more as it adds variance to the log-odds.
ROOT_CURVATURE, PER_VARIANCE, MOST_VARIANCE = 2.0, 0.8, 9.0
# The curvature of scaling a table's cells together, for each cell: all of them, or a row or column.
TABLE_CURVATURE, LINE_CURVATURE = 0.05, 0.3


class Newton:
    """A positive definite stand-in for the inverse of the ELBO's curvature at one posterior."""

    def __init__(self, elbo: Elbo, gradient: Blocks, knots: Knots | None) -> None:
        self.elbo, self.q, self.model, self.knots = elbo, elbo.q, elbo.model, knots
        alone = [name for name in self.q if not (knots and name == "rollcalls")]
        self.inverse = {name: self._inverse_curvature(name, gradient[name]) for name in alone}
        self.root_curvature = {
            name: ROOT_CURVATURE + PER_VARIANCE * np.minimum(self._added(name), MOST_VARIANCE)
            for name in alone
        }
        if knots:
            knots.prepare(elbo, gradient)

    def _added(self, name: str) -> NDArray | float:
        """The variance that each Gaussian of a block adds to the log-odds of its telling votes."""
        if name == "members":
            polarity = self.q["rollcalls"].mean[0]
            return self.q[name].cov[0, 0] * (polarity @ polarity / len(polarity))
        if name == "rollcalls":
            weights = self.elbo.from_votes[name].precision
            return (weights * self.q[name].cov).sum(axis=(0, 1)) / (weights[-1, -1] + 1e-6)
        return 0.0

    def _inverse_curvature(self, name: str, gradient: NDArray) -> NDArray:
        curvature, block = self.elbo.log_joint(name).precision, self.model.blocks[name]
        if not block.fixed_sd:
            curvature = (1 - DAMPING) * curvature + DAMPING * self.elbo.q_precision[name]
        elif isinstance(block.prior, Laplace):
            curvature = curvature + LENT_PRECISION * min(block.prior.rate, 1) ** 2
        inverse = invert(curvature)[0]
        if name in LONGEST_STEPS:
            length = np.sqrt((times(inverse, gradient[:, 0]) ** 2).sum(axis=0))
            inverse /= np.maximum(1, length / LONGEST_STEPS[name])
        return inverse

    def __call__(self, gradient: Blocks) -> Blocks:
        step = {name: times(inverse, gradient[name]) for name, inverse in self.inverse.items()}
        for name, curvature in self.root_curvature.items():
            step[name][:, 1:] /= curvature
        if self.knots:
            step["rollcalls"], together = self.knots.steps(gradient)
            step["members"][0, 0] += together
        if not self.model.learned:
            self._shift_and_scale(gradient, step)
        for name, block in self.model.blocks.items():
            if isinstance(block.prior, Laplace) and block.prior.learned:
                step[name] += self._shrink_together(block.prior, self.q[name].packed, gradient[name])
            if block.fixed_sd:
                step[name][:, 1:] = 0
        return step

    def _shift_and_scale(self, gradient: Blocks, step: Blocks) -> None:
        """Shifting, scaling or turning x, with (a, b) undoing it, moves only the priors."""
        k, n_members = self.q["members"].mean.shape
        x = np.concatenate([self.q["members"].packed, np.zeros((1, k + 1, n_members))])
        x[-1, 0] = 1
        x, a = x.reshape(k + 1, -1), self.q["rollcalls"].packed[:k].reshape(k, -1)
        slope, curvature = slopes(self.q, gradient), np.vecdot(x, x) + np.vecdot(a, a)[:, None]
        curvature[:, :k] *= 2
        if z := self.q.get("adjustments"):
            slope[1:, 0] = slope[0, 1:k] = 0  # the first axis is held
            curvature[0, 0] += z.mean.size / 2
        change = slope / curvature
        step["members"] += (change @ x).reshape(step["members"].shape)
        step["rollcalls"] -= (change.T @ a).reshape(step["rollcalls"].shape)
        if z:
            step["adjustments"] += change[0, 0] * z.packed

    @staticmethod
    def _shrink_together(prior: Laplace, packed: NDArray, gradient: NDArray) -> NDArray:
        """A learned λ follows its cells, so they scale together far more freely than alone."""
        table = packed.reshape(2, -1, prior.columns)
        slope = (gradient.reshape(table.shape) * table).sum(axis=0)
        n_rows, n_columns = slope.shape
        change = (
            slope.sum() / (prior.level_shape + TABLE_CURVATURE * slope.size)
            + slope.sum(axis=0) / (prior.column_shape + LINE_CURVATURE * n_rows)
            + slope.sum(axis=1, keepdims=True) / (prior.row_shape + LINE_CURVATURE * n_columns)
        )
        return (table * change).reshape(packed.shape)
