"""The model: the data and the priors. Classical, adjusted and multi-dimensional are settings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .design import Design
from .gaussians import Gaussians, Pull
from .likelihood import Posterior
from .priors import Laplace, at_right_angles, learned_normal, standard_normal

LOCAL_PRIOR = Laplace(4.0, learned=True)
# The standard deviations at which the authors' release holds x, (a, b) and z.
PAPER_SDS = np.exp(-5 / 2), np.exp(-6 / 2), np.exp(-5 / 2)


def with_fixed_variances(x: NDArray, ab: NDArray, z: NDArray, local: Gaussians) -> Posterior:
    """The paper's posterior around these means."""
    members, rollcalls, adjustments = map(Gaussians.around, (x, ab, z), PAPER_SDS)
    return Posterior(members, rollcalls, adjustments, local)


@dataclass(frozen=True)
class Model:
    design: Design
    dimensions: int
    learned: bool
    adjustment_prior: Laplace
    fixed_variances: bool = False

    @property
    def fixed_sds(self) -> tuple[float | None, ...]:
        """For each part of the posterior, the sd at which it is held, or None if it is fitted."""
        return (*PAPER_SDS, None) if self.fixed_variances else (None,) * 4

    @property
    def tables(self) -> list[tuple[Laplace, tuple[int, int]]]:
        """The prior and the shape of the adjustments and of the local effects."""
        (n_rollcalls, n_members), n_issues = self.design.shape, len(self.design.issues)
        return [
            (self.adjustment_prior, (n_issues, n_members)),
            (LOCAL_PRIOR, (len(self.design.regions), n_rollcalls)),
        ]

    def ideal_points(self, q: Posterior) -> tuple[NDArray, NDArray]:
        """The means and covariances of x itself, without the average adjustment."""
        z, z_var = q.adjustments.as_table(len(self.design.members))
        mean, cov = q.members.mean.copy(), q.members.cov.copy()
        mean[0] -= self.design.theta_centre @ z
        cov[0, 0] += self.design.theta_centre**2 @ z_var
        return mean, cov

    def log_prior(self, q: Posterior) -> tuple[float, list[Pull]]:
        """E log p(x, z, a, b), and its pull on each part of ``q``."""
        rollcall_prior = learned_normal if self.learned else standard_normal
        x, x_cov = self.ideal_points(q)
        terms = [
            standard_normal(x, x_cov),
            rollcall_prior(q.rollcalls.mean, q.rollcalls.cov),
        ]
        if self.dimensions > 1 and len(self.design.issues):
            for i, (value, pull) in enumerate(self._held_on_main_axis(q, x)):
                terms[i] = terms[i][0] + value, terms[i][1].plus(pull)
        for (prior, shape), part in zip(self.tables, q[2:], strict=True):
            terms.append(prior(*part.as_table(shape[1])))
        pulls = [pull for _, pull in terms]
        share, on_x = self.design.theta_centre[:, None], pulls[0].slope[0]
        pulls[2] = pulls[2].plus(Pull.of_table(-share * on_x, share**2 * np.ones_like(on_x)))
        return sum(value for value, _ in terms), pulls

    def _held_on_main_axis(self, q: Posterior, x: NDArray) -> list[tuple[float, Pull]]:
        """Keep the first dimension a principal axis of both x and a.

        Adjustments act along it, and would otherwise turn it to whatever direction suits them.
        """
        n_members, minority = x.shape[1], self.design.minority
        a = q.rollcalls.mean * (np.arange(len(x) + 1) < len(x))[:, None]  # b is left free
        return [
            at_right_angles(x, np.full(n_members, 1 / n_members), 20 * n_members),
            at_right_angles(a, minority / minority.sum(), 2 * n_members),
        ]
