"""The model: the data and the priors. Classical, adjusted and multi-dimensional are settings."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .design import Design
from .gaussians import Pull
from .likelihood import Posterior
from .priors import Laplace, learned_normal, standard_normal

LOCAL_PRIOR = Laplace(4.0, learned=True)


@dataclass(frozen=True)
class Model:
    design: Design
    dimensions: int
    learned: bool
    adjustment_prior: Laplace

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
        terms = [
            standard_normal(*self.ideal_points(q)),
            rollcall_prior(q.rollcalls.mean, q.rollcalls.cov),
        ]
        for (prior, shape), part in zip(self.tables, q[2:], strict=True):
            terms.append(prior(*part.as_table(shape[1])))
        pulls = [pull for _, pull in terms]
        share, on_x = self.design.theta_centre[:, None], pulls[0].slope[0]
        pulls[2] = pulls[2].plus(Pull.of_table(-share * on_x, share**2 * np.ones_like(on_x)))
        return sum(value for value, _ in terms), pulls
