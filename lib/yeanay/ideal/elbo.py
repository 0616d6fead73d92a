"""The evidence lower bound (Eq. 5), with the derivatives that the deterministic optimiser needs."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .gaussians import Gaussians, invert, times
from .likelihood import Posterior, log_likelihood
from .model import Model

# The longest Newton step of one member and of one roll call. Where the votes are nearly
# separated the curvature vanishes, and a free step would land far beyond the top.
LONGEST_STEPS = 0.3, 2.0
# Away from zero a Laplace prior has no curvature to limit a step, so we lend it this many λ².
LENT_PRECISION = 3.0


class Elbo:
    """The ELBO at one posterior, up to a constant. Vectors hold every part of ``q``, flattened."""

    @np.errstate(all="ignore")  # a wild trial step may overflow, and is then refused
    def __init__(self, model: Model, q: Posterior) -> None:
        self.model, self.q = model, q
        likelihood, from_votes = log_likelihood(q, model.design)
        prior, from_priors = model.log_prior(q)
        self.value = float(likelihood + prior)
        self.pulls = [a.plus(b) for a, b in zip(from_votes, from_priors, strict=True)]
        self.rollcall_prior_precision = from_priors[1].precision[..., 0]
        gradients, self._reach = [], []
        for part, pull, fixed_sd in zip(q, self.pulls, model.fixed_sds, strict=True):
            precision, log_det = invert(part.cov)
            self.value += float(log_det.sum()) / 2  # the entropy
            if fixed_sd:  # this precision says nothing of the curvature
                lent = LENT_PRECISION * min(model.adjustment_prior.rate, 1) ** 2
                precision = pull.precision + lent * np.eye(len(precision))[:, :, None]
            on_root = times(precision - pull.precision, part.root) * (not fixed_sd)
            gradients.append(np.concatenate([pull.slope[:, None], on_root], axis=1).ravel())
            # Some of the present precision keeps this finite where nothing pulls.
            self._reach.append(invert(0.7 * pull.precision + 0.3 * precision)[0])
        for reach, pull, longest in zip(self._reach, self.pulls, LONGEST_STEPS, strict=False):
            reach /= np.maximum(1, np.linalg.norm(times(reach, pull.slope), axis=0) / longest)
        # A square root has twice the curvature of a mean, and more where the log-odds are vague.
        weights = from_votes[1].precision
        vagueness = (
            q.members.cov[0, 0] * np.mean(q.rollcalls.mean[0] ** 2),
            (weights * q.rollcalls.cov).sum(axis=(0, 1)) / (weights[-1, -1] + 1e-6),
        )
        self._root_curvature = [2 + 0.8 * np.minimum(v, 9) for v in (*vagueness, 0, 0)]
        self.gradient = np.concatenate(gradients)

    def moved(self, step: NDArray) -> Elbo:
        parts = zip(self.q, self._split(step), strict=True)
        q = Posterior(*(Gaussians(part.packed + change) for part, change in parts))
        return Elbo(self.model, q)

    def stride(self, step: NDArray) -> float:
        """How far a step moves the members, on average."""
        return float(np.abs(self._split(step)[0][:, 0]).mean()) + 1e-12

    def _split(self, vector: NDArray) -> list[NDArray]:
        parts, start = [], 0
        for part in self.q:
            parts.append(vector[start : start + part.packed.size].reshape(part.packed.shape))
            start += part.packed.size
        return parts

    def newton_step(self, gradient: NDArray) -> NDArray:
        """Each Gaussian's own Newton step, plus steps along what they can only do together.

        This is a preconditioner: it sets how fast the optimiser gets there, and not where.
        """
        slopes = self._split(gradient)
        steps = [times(reach, slope) for reach, slope in zip(self._reach, slopes, strict=True)]
        for step, curvature in zip(steps, self._root_curvature, strict=True):
            step[:, 1:] /= curvature
        self._add_shift_and_scale(slopes, steps)
        self._add_shrinkage(slopes, steps)
        for step, fixed_sd in zip(steps, self.model.fixed_sds, strict=True):
            if fixed_sd:
                step[:, 1:] = 0
        return np.concatenate([step.ravel() for step in steps])

    def _add_shift_and_scale(self, slopes: list[NDArray], steps: list[NDArray]) -> None:
        """Shifting, scaling or turning x, with (a, b) undoing it, moves only the priors."""
        k, n_members = self.q.members.mean.shape
        x = np.concatenate([self.q.members.packed, np.zeros((1, k + 1, n_members))])
        x[-1, 0] = 1
        x, a = x.reshape(k + 1, -1), self.q.rollcalls.packed[:k].reshape(k, -1)
        z = self.q.adjustments.packed
        slope = slopes[0].reshape(k, -1) @ x.T - a @ slopes[1].reshape(k + 1, -1).T
        curvature = np.tile(np.vecdot(x, x), (k, 1))
        if not self.model.learned:
            curvature += np.vecdot(a, a)[:, None]
        curvature[:, :k] *= 2
        if z.size:
            slope[0, 0] += np.vdot(slopes[2], z)
            slope[1:, 0] = slope[0, 1:k] = 0  # with adjustments, the first axis is held
            curvature[0, 0] += 0 if self.model.adjustment_prior.learned else z.size / 2
        change = slope / curvature
        steps[0] += (change @ x).reshape(steps[0].shape)
        steps[1] -= (change.T @ a).reshape(steps[1].shape)
        steps[2] += change[0, 0] * z

    def _add_shrinkage(self, slopes: list[NDArray], steps: list[NDArray]) -> None:
        """A learned λ follows its cells, so they scale together far more freely than alone."""
        for i, (prior, (n_rows, n_columns)) in enumerate(self.model.tables, start=2):
            if n_rows and prior.learned:
                table = self.q[i].packed.reshape(2, n_rows, n_columns)
                on_scale = (slopes[i].reshape(table.shape) * table).sum(axis=0)
                change = (
                    on_scale.sum() / (prior.level_shape + 0.05 * on_scale.size)
                    + on_scale.sum(axis=0) / (prior.column_shape + 0.3 * n_rows)
                    + on_scale.sum(axis=1, keepdims=True) / (prior.row_shape + 0.3 * n_columns)
                )
                steps[i] += (table * change).reshape(steps[i].shape)
