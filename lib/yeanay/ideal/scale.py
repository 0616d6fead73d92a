"""The origin and unit of the ideal points, which the votes leave free.

Shift, stretch or shear x, let (a, b) undo it, and no vote's log-odds changes. The paper's priors
choose among these. A learned prior would follow along, so with it x is held at mean 0 and variance
1, over the votes cast. A polarity, a λ or a limit on either is then in standard deviations.
"""

import numpy as np
from numpy.typing import NDArray

from .gaussians import Gaussians
from .terms import Posterior

Blocks = dict[str, NDArray]  # a gradient or a step, packed like each block's Gaussians


def transformed(q: Posterior, matrix: NDArray, shift: NDArray | float = 0.0) -> Posterior:
    """The same model with ``matrix @ (x - shift)`` for x.

    Adjustments act along the first dimension, and are only rescaled with it.
    """
    k, x = len(matrix), q["members"].packed.copy()
    x[:, 0] -= np.reshape(shift, (-1, 1))
    undo = np.eye(k + 1)
    undo[:k, :k], undo[k, :k] = np.linalg.inv(matrix).T, shift
    new = {**q, "members": Gaussians(x).mapped(matrix), "rollcalls": q["rollcalls"].mapped(undo)}
    if "adjustments" in q:
        new["adjustments"] = Gaussians(q["adjustments"].packed * matrix[0, 0])
    return new


def standardised(q: Posterior, weights: NDArray) -> Posterior:
    """The model with a weighted mean of 0 and covariance of I.

    Each dimension gives way to those before it, so a weak one never turns a strong one.
    """
    x, mean = q["members"].packed, q["members"].mean @ weights
    cov = (x * weights).reshape(len(x), -1) @ x.reshape(len(x), -1).T - np.outer(mean, mean)
    return transformed(q, np.linalg.inv(np.linalg.cholesky(cov)), mean)


def slopes(q: Posterior, gradient: Blocks) -> NDArray:
    """The ELBO's slope as each xᵢ gains a little of xⱼ, or in the last column a constant."""
    k = len(q["members"].mean)
    in_x, x = (array.reshape(k, -1) for array in (gradient["members"], q["members"].packed))
    slope = np.column_stack([in_x @ x.T, gradient["members"][:, 0].sum(axis=1)])
    slope -= q["rollcalls"].packed[:k].reshape(k, -1) @ gradient["rollcalls"].reshape(k + 1, -1).T
    if "adjustments" in q:
        slope[0, 0] += np.vdot(gradient["adjustments"], q["adjustments"].packed)
    return slope


def through_standardising(q: Posterior, gradient: Blocks, weights: NDArray) -> NDArray:
    """What the members' gradient loses because any move of theirs is standardised away."""
    slope, x = slopes(q, gradient), q["members"].packed
    symmetric = np.where(np.tri(len(x)), slope[:, :-1], slope[:, :-1].T)
    lost = q["members"].mapped(symmetric).packed
    lost[:, 0] += slope[:, -1:]
    return lost * weights
