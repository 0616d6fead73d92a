"""Each member's scores, and how well they are known when some cells are unobserved.

A factor model, ``x = mean + W z + noise``, is fitted to the observed cells: probabilistic PCA, but
with a noise variance for each roll call. It gives every unobserved cell an expected value, and so
every score a mean and a covariance. With nothing unobserved, a score is the paper's projection.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .components import principal_components

FACTORS = 15  # at most; whatever k and p, so that all maps share one filling
MIN_NOISE = 0.1  # a disciplined chamber must not make one vote look like certainty
TOLERANCE, MAX_ROUNDS = 1e-3, 50


@dataclass(frozen=True)
class Scores:
    """What the votes say of each member's true scores t: ``signal = lens @ t + blur``.

    Where nothing is unobserved, the lens is the identity and the blur is zero. Where everything
    is, the lens is zero, and all parties explain the signal equally well.
    """

    mean: NDArray  # members × k, scaled to an average variance of 1
    known: NDArray  # members: the share of the scores' variance that the votes settle
    signal: NDArray  # members × k
    lens: NDArray  # members × k × k
    blur: NDArray  # members × k: variances


@dataclass(frozen=True)
class Projection:
    """Unscaled scores, and their covariances where any cell is unobserved. It serves every k."""

    mean: NDArray  # members × k
    posterior: NDArray | None  # members × k × k
    prior: NDArray | None  # k × k

    def scores(self, k: int) -> Scores:
        """The scores on the first k components."""
        variance = self.mean[:, :k].var(axis=0).mean()
        mean = self.mean[:, :k] / np.sqrt(variance)
        if self.posterior is None or self.prior is None:
            return Scores(mean, np.ones(len(mean)), mean, np.eye(k)[None], np.zeros((1, k)))

        posterior, prior = self.posterior[:, :k, :k] / variance, self.prior[:k, :k] / variance
        # Dividing the posterior by the prior leaves the evidence alone. It is done on axes where
        # the prior's variances are 1 and the posterior's are the blur.
        whiten = np.linalg.inv(np.linalg.cholesky(prior))
        blur, axes = np.linalg.eigh(whiten @ posterior @ whiten.T)
        blur, axes = blur.clip(0, 1 - 1e-12), axes.mT @ whiten
        sharpness = np.sqrt(1 - blur)
        signal = np.einsum("ijk,ik->ij", axes, mean) / sharpness
        known = 1 - posterior.trace(axis1=1, axis2=2) / prior.trace()
        return Scores(mean, known.clip(1e-6, 1), signal, sharpness[..., None] * axes, blur)


@dataclass(frozen=True)
class Completed:
    """A standardised matrix with its unobserved cells filled, and the model that filled them."""

    matrix: NDArray
    hidden: NDArray[np.bool_]
    factors: NDArray  # roll calls × r: W
    doubt: NDArray  # members × r × r: the covariance of z
    noise: NDArray  # roll calls: variances

    def take(self, columns: NDArray) -> Completed:
        """The same for a sample of the roll calls."""
        parts = self.matrix[:, columns], self.hidden[:, columns], self.factors[columns]
        return Completed(*parts, self.doubt, self.noise[columns])

    def project(self, loadings: NDArray) -> Projection:
        """Project on the loadings."""
        used = loadings.any(axis=1)
        mean, loadings = self.matrix @ loadings, loadings[used]
        hidden, factors = self.hidden[:, used].astype(float), self.factors[used]
        if not hidden.any():
            return Projection(mean, None, None)
        through, whole = _sum_outer(hidden, loadings, factors), loadings.T @ factors
        noisy = loadings * self.noise[used, None]
        posterior = through @ self.doubt @ through.mT + _sum_outer(hidden, noisy, loadings)
        return Projection(mean, posterior, whole @ whole.T + noisy.T @ loadings)

    def scores(self, loadings: NDArray) -> Scores:
        """The scores on all of the loadings."""
        return self.project(loadings).scores(loadings.shape[1])


def complete(matrix: NDArray, observed: NDArray[np.bool_]) -> Completed:
    """Fit the factor model to the observed cells by EM, and fill the rest."""
    members, rollcalls = matrix.shape
    if observed.all():
        nothing = np.zeros((rollcalls, 0)), np.zeros((members, 0, 0)), np.zeros(rollcalls)
        return Completed(matrix, ~observed, *nothing)
    seen, counts = observed.astype(float), observed.sum(axis=0)
    directions = principal_components(matrix, max(1, min(FACTORS, min(matrix.shape) // 3)))
    factors, rank = directions * (matrix @ directions).std(axis=0), directions.shape[1]
    weights = np.column_stack([factors, np.zeros(rollcalls)])  # W, and then the mean
    noise, before = (1 - (factors**2).sum(axis=1)).clip(MIN_NOISE), np.inf
    for done in range(MAX_ROUNDS + 1):
        weighted = weights[:, :rank] / noise[:, None]
        sums = _sum_outer(seen, weighted, weights)
        doubt = np.linalg.inv(sums[..., :rank] + np.eye(rank))
        z = np.einsum("ijk,ik->ij", doubt, matrix @ weighted - sums[..., rank])
        if abs(before - noise.mean()) < TOLERANCE * noise.mean() or done == MAX_ROUNDS:
            break
        z = np.column_stack([z, np.ones(members)])
        moments = z[:, :, None] * z[:, None, :]
        moments[:, :rank, :rank] += doubt
        gram = (seen.T @ moments.reshape(members, -1)).reshape(rollcalls, rank + 1, rank + 1)
        ridge = rank * noise[:, None]  # a prior that shares a unit variance among the factors
        gram[:, range(rank + 1), range(rank + 1)] += ridge
        cross = matrix.T @ z
        weights = np.linalg.solve(gram, cross[..., None])[..., 0]
        before, noise = noise.mean(), (1 - (weights * cross).sum(axis=1) / counts).clip(MIN_NOISE)
        # Standardising z at once saves the many rounds that EM would take over it.
        average = moments.mean(axis=0)
        centre = average[:rank, rank]
        weights[:, rank] += weights[:, :rank] @ centre
        weights[:, :rank] @= np.linalg.cholesky(average[:rank, :rank] - np.outer(centre, centre))
    filled = z @ weights[:, :rank].T
    np.subtract(matrix, weights[:, rank], out=filled, where=observed)
    # Where a whole party walked out, the observed cells alone understate a roll call's spread.
    variance = np.einsum("ij,ij->j", filled, filled) / members + noise * (1 - seen.mean(axis=0))
    filled /= np.sqrt(variance)
    factors = weights[:, :rank] / np.sqrt(variance)[:, None]
    return Completed(filled, ~observed, factors, doubt, noise / variance)


def _sum_outer(mask: NDArray, left: NDArray, right: NDArray) -> NDArray:
    """For each row of the mask, the sum of the outer products of the rows that it picks."""
    products = (left[:, :, None] * right[:, None, :]).reshape(len(left), -1)
    return (mask @ products).reshape(len(mask), left.shape[1], right.shape[1])
