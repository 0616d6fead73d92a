"""Priors. Each gives E log p under some Gaussians, up to a constant, and its pull on them.

A learned prior takes the parameters that suit those Gaussians best, so its parameters need no
optimiser of their own: at their best, they add nothing to the gradient.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import erf

from .gaussians import Pull

# The learned normal prior counts some imaginary roll calls, of a small variance around zero, so
# that it cannot collapse. Its variances have a ceiling, so that it cannot explode when parties
# vote as one and the votes are perfectly separated.
IMAGINARY_ROLLCALLS, IMAGINARY_VARIANCE, WIDEST_VARIANCE = 2, 0.01, 100.0


def standard_normal(mean: NDArray, cov: NDArray) -> tuple[float, Pull]:
    """N(0, I)."""
    value = -(np.vdot(mean, mean) + np.trace(cov).sum()) / 2
    return value, Pull(-mean, np.eye(len(mean))[:, :, None])


def best_normal(mean: NDArray, cov: NDArray) -> tuple[NDArray, NDArray, float]:
    """The mean and covariance that suit these Gaussians best, and the value that they reach."""
    count = mean.shape[1] + IMAGINARY_ROLLCALLS
    centre = mean.sum(axis=1) / count
    scatter = mean @ mean.T + cov.sum(axis=2) - count * np.outer(centre, centre)
    squares, axes = np.linalg.eigh(scatter)
    squares += IMAGINARY_ROLLCALLS * IMAGINARY_VARIANCE
    variances = np.minimum(squares / count, WIDEST_VARIANCE)
    cost = (count * np.log(variances) + squares / variances) / 2
    return centre, (axes * variances) @ axes.T, -cost.sum()


def learned_normal(mean: NDArray, cov: NDArray) -> tuple[float, Pull]:
    """A normal distribution with a learned mean and covariance."""
    centre, spread, value = best_normal(mean, cov)
    precision = np.linalg.inv(spread)
    return value, Pull(precision @ (centre[:, None] - mean), precision[:, :, None])


def at_right_angles(mean: NDArray, weights: NDArray, firmness: float) -> tuple[float, Pull]:
    """A penalty on the weighted products of the first coordinate with each of the others."""
    products = mean[1:] @ (weights * mean[0])
    slope = -firmness * weights * np.vstack([products @ mean[1:], np.outer(products, mean[0])])
    return -firmness * (products @ products) / 2, Pull(slope, np.zeros((1, 1, 1)))


@dataclass(frozen=True)
class Laplace:
    """p(z) ∝ exp(-λ|z|) on each cell of a table.

    A learned λ is a level, times a factor for the cell's row, times one for its column. Each has
    a gamma prior, whose shape says how firmly it is held: the level at ``rate``, a factor at one.
    Each set of factors averages one.
    """

    rate: float
    learned: bool = False
    level_shape: float = 30.0
    row_shape: float = 30.0
    column_shape: float = 3.0

    def rates(self, size: NDArray) -> tuple[NDArray, float]:
        """The best λ for cells of this E|z|, and the log prior density of that choice."""
        if not self.learned:
            return np.full(size.shape, self.rate), 0.0
        n_rows, n_columns = size.shape
        rows, columns = np.ones(n_rows), np.ones(n_columns)

        def best_level() -> float:
            total = rows @ size @ columns
            return (self.level_shape + size.size) / (self.level_shape / self.rate + total)

        def best_factors(shape: float, sizes: NDArray) -> NDArray:
            multiplier = self.level_shape * (level / self.rate - 1) / len(sizes)  # for a mean of 1
            factors = 1 / np.maximum(shape + multiplier + level * sizes, 0.1)
            return factors / factors.mean()

        level = best_level()
        for _ in range(8):
            columns = best_factors(self.column_shape, rows @ size)
            rows = best_factors(self.row_shape, size @ columns)
            level = best_level()
        factors = np.array([level / self.rate]), rows, columns
        shapes = self.level_shape, self.row_shape, self.column_shape
        value = sum(s * (np.log(f) - f + 1).sum() for s, f in zip(shapes, factors, strict=True))
        return level * np.outer(rows, columns), value

    def __call__(self, mean: NDArray, variance: NDArray) -> tuple[float, Pull]:
        if not mean.size:
            return 0.0, Pull.of_table(mean, variance)
        size, sign, density = absolute_moments(mean, variance)
        rates, value = self.rates(size)
        value += (np.log(rates) - rates * size).sum()
        return value, Pull.of_table(-rates * sign, 2 * rates * density)


def absolute_moments(mean: NDArray, variance: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """E|z|, E sign(z) and the density at zero, for Gaussian z."""
    width = np.sqrt(2 * variance)
    ratio = mean / width
    sign, density = erf(ratio), np.exp(-(ratio**2)) / (np.sqrt(np.pi) * width)
    return mean * sign + 2 * variance * density, sign, density
