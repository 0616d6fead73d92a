"""A Gaussian for each party, and each member's posterior over the parties (section 3.1)."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from .scores import Scores


class SingularError(ValueError):
    """A party has no spread in some direction, and too little shrinkage to give it any."""


class PartyGaussians:
    """The parties' Gaussians as each member sees them, ready for any shrinkage.

    ``belongs`` is members × parties, with a row of False for no party. A member counts towards a
    party's mean and covariance by how well their scores are known, times any ``weights``.
    With ``leave_out``, each member's own party is estimated, and its size counted, without them.
    """

    def __init__(
        self,
        scores: Scores,
        belongs: NDArray[np.bool_],
        *,
        leave_out: bool = False,
        weights: NDArray | float = 1.0,
    ) -> None:
        points, lens = scores.mean, scores.lens[:, None]
        weight = belongs * (scores.known * weights)[:, None]
        squares = points[:, :, None] * points[:, None, :]

        def totals(each: NDArray) -> NDArray:
            return each.sum(axis=0, keepdims=True) - (each if leave_out else 0)

        mass = totals(weight).clip(1e-12)[..., None]
        means = totals(weight[..., None] * points[:, None]) / mass
        covariances = totals(weight[..., None, None] * squares[:, None]) / mass[..., None]
        covariances -= means[..., :, None] * means[..., None, :]
        # Bessel's correction for weights; a party of one has no spread.
        self._sizes = totals(belongs.astype(float))
        freedom = (1 - totals(weight**2) / mass[..., 0] ** 2).clip(1e-3)
        covariances *= ((self._sizes > 1) / freedom)[..., None, None]

        self._gaps = scores.signal[:, None] - (lens @ means[..., None])[..., 0]
        blur = scores.blur[:, None, :, None] * np.eye(points.shape[1])
        self._own = lens @ covariances @ lens.mT + blur
        self._sphere = lens @ lens.mT + blur

    def log_affinity(self, shrinkage: float) -> NDArray[np.float64]:
        """Members × parties: log posteriors, with covariances ``(1 - s) Σ + s I``."""
        covariances = (1 - shrinkage) * self._own + shrinkage * self._sphere
        try:
            roots = np.linalg.cholesky(covariances)
            diagonals = roots.diagonal(axis1=-2, axis2=-1)
            if diagonals.min() < 1e-6:
                raise np.linalg.LinAlgError
        except np.linalg.LinAlgError:
            raise SingularError(
                f"With shrinkage={shrinkage}, a party's covariance is singular: it has too few "
                "members, or they vote alike. Raise shrinkage, or leave it to be chosen."
            ) from None
        steps = self._gaps.copy()
        for row in range(steps.shape[-1]):  # forward substitution, for everyone at once
            steps[..., row] /= diagonals[..., row]
            steps[..., row + 1 :] -= roots[..., row + 1 :, row] * steps[..., row, None]
        with np.errstate(divide="ignore"):  # a party of one is empty without its member
            joint = np.log(self._sizes) - np.log(diagonals).sum(-1) - (steps**2).sum(-1) / 2
        return log_softmax(joint, axis=1)


def own_logs(log_affinity: NDArray, belongs: NDArray[np.bool_]) -> NDArray:
    """Each log affinity to one's own party. Parties of one cannot be scored without it."""
    return log_affinity[belongs & (belongs.sum(axis=0) > 1)]


def log_score(log_affinity: NDArray, belongs: NDArray[np.bool_]) -> float:
    """The mean log affinity to one's own party."""
    own = own_logs(log_affinity, belongs)
    return float(own.mean()) if own.size else np.nan
