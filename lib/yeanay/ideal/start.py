"""Where the optimisers start: the leading singular vectors of the votes."""

import numpy as np
from numpy.typing import NDArray

from .design import Design
from .gaussians import Gaussians
from .likelihood import Posterior
from .model import Model, with_fixed_variances


def first_guess(model: Model) -> Posterior:
    """A rough posterior. It errs toward small polarities, from which the climb is safe."""
    design = model.design
    counts = design.voted.sum(axis=1)
    average = design.votes.sum(axis=1) / counts
    residuals = design.votes - average[:, None]
    residuals *= design.voted
    x = _leading_positions(residuals, design, model.dimensions)

    # A linear discriminant's slope is twice the regression slope over the residual variance.
    slopes = (x @ residuals.T) / (x**2 @ design.voted.T + 1)
    unexplained = np.maximum(1 - average**2 - (slopes**2).sum(axis=0), 0)
    a = slopes / (unexplained + 0.35 * (1 - average**2) + 2 / counts)
    a[0] *= 2
    yea = (counts * (1 + average) + 1) / (2 * counts + 2)
    b = 1.3 * np.log(yea / (1 - yea)) * np.sqrt(1 + (a**2).sum(axis=0) / 4)
    sd = np.minimum(1, (1 + np.abs(a[0]) / 4) / np.sqrt(counts * yea * (1 - yea) + 1))

    members = Gaussians.around(x.astype(float), 1 / np.sqrt(design.voted.sum(axis=0) + 36))
    rollcalls = Gaussians.around(np.vstack([a, b]).astype(float), sd)
    if not model.learned:  # equal priors on x and a want them equally large in all
        scale = ((np.vdot(a[0], a[0]) + x.shape[1]) / (2 * x.shape[1])) ** 0.25
        members = members.mapped(scale * np.eye(len(x)))
        rollcalls = rollcalls.mapped(np.diag([0.7 / scale] * len(x) + [0.6]))
    tables = [
        Gaussians.around(np.zeros((1, rows * columns)), min(0.25, 1 / prior.rate))
        for prior, (rows, columns) in model.tables
    ]
    if model.fixed_variances:
        return with_fixed_variances(members.mean, rollcalls.mean, tables[0].mean, tables[1])
    if design.theta.size and not design.theta_centre.any():
        # The adjustments' prior is so wide that they, not x, carry the members' positions.
        scale = 1 / model.adjustment_prior.rate
        z = np.tile(members.mean[0], len(design.issues))[None]
        tables[0] = Gaussians.around(scale * z, 0.3 * scale)
        members.mean[0], members.root[0, 0] = 0, min(1, 0.1 * scale)
        rollcalls.packed[0] /= scale
    return Posterior(members, rollcalls, *tables)


def _leading_positions(residuals: NDArray, design: Design, dimensions: int) -> NDArray:
    """Dimensions × members, standardised, by subspace iteration."""
    shape = residuals.shape[1], min(dimensions + 7, residuals.shape[1])
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    basis = basis[design.members.astype(str).argsort().argsort()]  # by id, not by row order
    for _ in range(3):
        basis = np.linalg.qr(residuals.T @ (residuals @ basis))[0]
    projected = residuals @ basis
    turn = np.linalg.eigh(projected.T @ projected)[1][:, : -dimensions - 1 : -1]
    # A member who missed roll calls is judged on the rest, not drawn to the centre.
    loadings = (projected @ turn).T ** 2 + 1e-6
    x = (basis @ turn).T / (loadings @ design.voted / loadings.sum(axis=1, keepdims=True) + 0.02)
    x -= x.mean(axis=1, keepdims=True)
    return np.clip(x / (x.std(axis=1, keepdims=True) + 1e-6), -4, 4)
