"""The expected log-likelihood of the votes (Eqs. 1 and 2), and its derivatives.

A vote's log-odds is ``a · x + b + a[0] * (z · θ)``. Under the variational posterior it has a mean
and a variance in closed form, and nearly all of both are matrix products. Arrays over votes are
roll calls × members, in single precision, and are handled a block of roll calls at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from numpy.typing import NDArray

from .design import Design
from .gaussians import Gaussians, Pull, outer, times

BLOCK_CELLS = 131_072  # few enough for the processor's cache
_QUADRATURE = {
    n: (np.column_stack(hermegauss(n)) / [1, np.sqrt(2 * np.pi)]).tolist() for n in (1, 5)
}


class Posterior(NamedTuple):
    """The variational posterior: independent Gaussians. A part that is not in use is empty."""

    members: Gaussians  # x + z · θ, at the design's θ centre, where it is nearly independent of z
    rollcalls: Gaussians  # (a, b)
    adjustments: Gaussians  # each z alone: issues × members, flattened
    local: Gaussians  # toward yea: regions × roll calls


@np.errstate(all="ignore")
def expected_loss(
    mean: NDArray, variance: NDArray, votes: NDArray, voted: NDArray
) -> tuple[float, NDArray, NDArray]:
    """Sum -E log P(vote) over Gaussian log-odds; give each vote's slope and precision too.

    With p the chance of the other vote at the mean log-odds, and v their variance,

        -E log P(vote) ≈ -log(1 - p) + log(1 + 6 p (1 - p) (G - 1)) / 6,  G = (1 + v / 64) ** 32.

    With G = exp(v / 2) this would be the three-point Gauss-Hermite rule, its outer points moved
    to be exact for a lopsided vote. Our G is close to that, but cheaper, and it grows more slowly
    at large v, where the exponential would make a sure vote look doubtful. Steps are in place
    because this is the inner loop.
    """
    deepest = 80 if mean.dtype == np.float32 else 700  # underflow is slow
    odds = mean * votes
    np.exp(np.negative(odds, out=odds).clip(-deepest, np.inf, out=odds), out=odds)
    odds *= voted
    total = odds + 1
    other = np.divide(odds, total, out=odds)
    spread = other / total

    base = variance * voted
    base *= 1 / 64
    base += 1
    too_wide = base.max() > 6.5
    precision = base * base
    for _ in range(4):
        precision *= precision
    precision *= spread
    slope = np.subtract(precision, spread, out=spread)
    widened = slope * 6
    widened += 1
    loss = _sum_of_logs(total) + _sum_of_logs(widened) / 6
    if mean.dtype == np.float32 and (too_wide or not np.isfinite(loss)):  # rare, and out of range
        return expected_loss(mean.astype(float), variance.astype(float), votes, voted)

    precision /= base
    precision /= widened
    slope /= widened
    np.multiply(other, -2, out=total)
    total += 1
    slope *= total
    slope += other
    slope *= votes
    return loss, slope, precision


def _sum_of_logs(values: NDArray) -> float:
    """Multiplying sixteen values at a time saves most of the logarithms."""
    flat, whole = values.ravel(), values.size // 16 * 16
    products = np.multiply.reduce(flat[:whole].reshape(16, -1))
    return float(np.log(products, out=products).sum()) + float(np.log(flat[whole:]).sum())


class Block(NamedTuple):
    """The log-odds of the votes on some roll calls."""

    mean: NDArray
    variance: NDArray
    shift: NDArray | float = 0.0  # the mean of z · θ
    shift_variance: NDArray | float = 0.0
    with_polarity: NDArray | float = 0.0  # the covariance of the log-odds with a[0]


class LogOdds:
    """The mean and variance of each vote's log-odds under a posterior."""

    def __init__(self, q: Posterior, design: Design) -> None:
        n, (n_rollcalls, n_members) = len(q.rollcalls.mean), design.shape
        self.theta, self.regions = design.theta, design.regions
        # A constant last coordinate of x lets b be the last coordinate of a.
        self.x = np.ones((n, n_members), np.float32)
        self.x[:-1] = q.members.mean
        self.x_cov = np.zeros((n, n, n_members), np.float32)
        self.x_cov[:-1, :-1] = q.members.cov
        self.a = q.rollcalls.mean.astype(np.float32)
        self.a_cov = q.rollcalls.cov.astype(np.float32)
        self.x_terms = np.stack([outer(self.x) + self.x_cov, self.x_cov]).reshape(2 * n * n, -1)
        self.a_terms = np.stack([self.a_cov, outer(self.a)]).reshape(2 * n * n, -1)
        self.a_squared = (self.a[0] ** 2 + self.a_cov[0, 0])[:, None]
        self.z, self.z_var = q.adjustments.as_table(n_members, np.float32)
        self.local, self.local_var = q.local.as_table(n_rollcalls, np.float32)
        step = max(1, BLOCK_CELLS // n_members)
        self.slices = [slice(start, start + step) for start in range(0, n_rollcalls, step)]

    def mean(self, rows: slice) -> tuple[NDArray, NDArray | float]:
        """The mean log-odds, and the mean of z · θ within it."""
        mean, shift = self.a[:, rows].T @ self.x, 0.0
        if self.z.size:
            shift = self.theta[rows] @ self.z
            mean += shift * self.a[0, rows, None]
        if self.local.size:
            mean += self.local[:, rows].T @ self.regions
        return mean, shift

    def block(self, rows: slice) -> Block:
        mean, shift = self.mean(rows)
        variance = self.a_terms[:, rows].T @ self.x_terms
        if self.local.size:
            variance += self.local_var[:, rows].T @ self.regions
        if not self.z.size:
            return Block(mean, variance)
        shift_variance = self.theta[rows] ** 2 @ self.z_var
        unshifted = self.a_cov[0, :, rows].T @ self.x
        with_polarity = unshifted + shift * self.a_cov[0, 0, rows, None]
        variance += shift * (unshifted + with_polarity) + shift_variance * self.a_squared[rows]
        return Block(mean, variance, shift, shift_variance, with_polarity)

    def probability(self, rows: slice, plug_in: bool) -> NDArray:
        """P(yea): at the mean log-odds, or averaged over them by Gauss-Hermite quadrature."""
        block = self.block(rows)
        margin, sd = np.abs(block.mean), np.sqrt(np.abs(block.variance))
        surprise = np.zeros_like(margin)  # the smaller probability, which keeps its digits
        for node, weight in _QUADRATURE[1 if plug_in else 5]:
            surprise += weight / (1 + np.exp((margin + node * sd).clip(-30, 30)))
        return np.abs((block.mean > 0) - surprise.astype(float))


def log_likelihood(q: Posterior, design: Design) -> tuple[float, list[Pull]]:
    """E log P(votes), and its pull on each part of ``q``."""
    odds = LogOdds(q, design)
    n = len(odds.a)
    a_slope, a_sums = np.empty(odds.a.shape[::-1]), np.empty(odds.a_terms.shape[::-1])
    x_slope, x_sums = np.zeros(odds.x.shape), np.zeros(odds.x_terms.shape)
    z, local, total = np.zeros((2, *odds.z.shape)), np.empty((2, *odds.local.shape)), 0.0
    for rows in odds.slices:
        block, theta = odds.block(rows), odds.theta[rows]
        loss, slope, weight = expected_loss(*block[:2], design.votes[rows], design.voted[rows])
        total -= loss
        a_slope[rows], a_sums[rows] = slope @ odds.x.T, weight @ odds.x_terms.T
        x_slope += odds.a[:, rows] @ slope
        x_sums += odds.a_terms[:, rows] @ weight
        if odds.local.size:
            local[:, :, rows] = odds.regions @ slope.T, odds.regions @ weight.T
        if odds.z.size:
            shifted, doubt = weight * block.shift, np.vecdot(weight, block.shift_variance)
            x_slope -= odds.a_cov[0, :, rows] @ shifted
            a_slope[rows, 0] += np.vecdot(slope, block.shift) - odds.a[0, rows] * doubt
            precision, cross = a_sums[rows].reshape(-1, 2, n, n)[:, 0], shifted @ odds.x.T
            precision[:, 0] += cross
            precision[:, :, 0] += cross
            precision[:, 0, 0] += np.vecdot(shifted, block.shift) + doubt
            slope = slope * odds.a[0, rows, None] - weight * block.with_polarity
            z[0] += theta.T @ slope
            z[1] += (theta**2 * odds.a_squared[rows]).T @ weight

    a_precision, from_x = np.ascontiguousarray(a_sums.T).reshape(2, n, n, -1)
    from_a, from_mean = x_sums.reshape(2, n, n, -1)
    return total, [
        Pull((x_slope - times(from_a, odds.x))[:-1], (from_a + from_mean)[:-1, :-1]),
        Pull(a_slope.T - times(from_x, q.rollcalls.mean), a_precision),
        *(Pull.of_table(*sums) for sums in (z, local)),
    ]
