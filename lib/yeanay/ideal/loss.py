"""One vote's loss, -E log P(vote), when its log-odds is Gaussian.

The book's chapter on variational inference derives the closed form.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit

# (1 + v / 64) ** 32 stands for exp(v / 2). It is five squarings, and it grows more slowly at a
# large variance v, where the exponential would make a sure vote look doubtful.
SQUARINGS = 5
POWER = 2**SQUARINGS
SUREST = {np.dtype("float32"): 80, np.dtype("float64"): 700}  # log-odds; underflow is slow
WIDEST_SINGLE = 400  # variance; past it, a vote surer than that still has a loss
FACTORS = 16  # of each product whose logarithm is taken


def expected_loss(mean: NDArray, variance: NDArray) -> NDArray:
    """The plain form, given the mean and variance of the log-odds of the vote that was cast."""
    p = expit(-mean)  # the chance of the other vote
    growth = (1 + variance / (2 * POWER)) ** POWER
    return -log_expit(mean) + np.log1p(6 * p * (1 - p) * (growth - 1)) / 6


@np.errstate(all="ignore")
def log_likelihood(
    mean: NDArray, variance: NDArray, votes: NDArray, voted: NDArray
) -> tuple[float, NDArray, NDArray]:
    """The fast form: minus the summed loss, and each vote's gradient and precision.

    Here ``mean`` is the log-odds of a yea. With r the odds against the vote cast and G the growth,

        loss = (4 log(1 + r) + log(1 + r² + (6G - 4) r)) / 6.

    Steps are in place, because this is the inner loop.
    """
    odds, base, grown, first, second, gradient = np.empty((6, *mean.shape), mean.dtype)
    np.multiply(mean, votes, out=odds).clip(-np.inf, SUREST[odds.dtype], out=odds)
    np.exp(np.negative(odds, out=odds), out=odds)
    odds *= voted
    np.multiply(variance, 6 ** (1 / POWER) / (2 * POWER), out=base)
    base += 6 ** (1 / POWER)
    np.square(base, out=grown)
    for _ in range(SQUARINGS - 1):
        np.square(grown, out=grown)
    grown *= odds  # 6G r
    np.subtract(odds, 4, out=gradient)
    np.multiply(gradient, odds, out=second)
    second += grown
    second += 1
    gradient += odds
    gradient *= odds
    gradient += grown  # 2r² + (6G - 4) r
    np.add(odds, 1, out=first)
    loss = (4 * _sum_of_logs(first) + _sum_of_logs(second)) / 6
    if mean.dtype == np.float32 and not (np.isfinite(loss) and variance.max() < WIDEST_SINGLE):
        return log_likelihood(mean.astype(float), variance.astype(float), votes, voted)

    gradient /= second
    odds /= first
    odds *= 4
    gradient += odds
    gradient *= votes
    gradient *= 1 / 6
    base *= second
    base *= 6 ** (1 - 1 / POWER)
    return -loss, gradient, np.divide(grown, base, out=grown)


def _sum_of_logs(values: NDArray) -> float:
    """Multiplying some values together first saves most of the logarithms."""
    flat, whole = values.ravel(), values.size // FACTORS * FACTORS
    products = np.multiply.reduce(flat[:whole].reshape(FACTORS, -1))
    return float(np.log(products, out=products).sum()) + float(np.log(flat[whole:]).sum())
