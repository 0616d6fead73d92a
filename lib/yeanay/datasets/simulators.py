"""Votes drawn from the issue-adjusted model, with the truth beside them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from ..rollcalls import RollCalls


@dataclass(frozen=True, eq=False)
class Simulation:
    """A simulated legislature and the parameters that made it, named as a fit names them.

    Examples
    --------
    >>> import yeanay as yn
    >>> yn.datasets.simulate_votes(20, 30, n_issues=3).adjustments.shape
    (20, 3)
    """

    rc: RollCalls
    positions: pd.DataFrame
    polarity: pd.DataFrame
    popularity: pd.Series
    issues: pd.DataFrame
    adjustments: pd.DataFrame


def simulate_votes(
    n_members: int = 100,
    n_rollcalls: int = 600,
    *,
    n_issues: int = 0,
    dimensions: int = 1,
    penalty: float = 4.0,
    absence: float = 0.04,
    seed: int = 0,
) -> Simulation:
    """Simulate a two-party legislature from Eq. 2.

    The parties are two humps, so the truth is not the model's normal prior. Polarities are
    normal, with sd 3 on the first dimension and 1 on others, and popularities have mean 1 and
    sd 2.5. Each roll call is mostly about one issue, and adjustments are Laplace with rate
    ``penalty`` (``inf`` for none). Ideal points have mean 0 and sd 1.

    Examples
    --------
    >>> import yeanay as yn
    >>> truth = yn.datasets.simulate_votes(seed=1)
    >>> fit = yn.fit_ideal_points(truth.rc)
    >>> bool(fit.ideal_points.corr(truth.positions[1]) > 0.99)
    True
    """
    if n_members < 2 or n_rollcalls < 1 or not 0 <= absence < 1 or penalty <= 0:
        raise ValueError("Give two members or more, a roll call, 0 <= absence < 1 and penalty > 0.")
    rng = np.random.default_rng(seed)
    republican = np.arange(n_members) % 2 == 1
    x = rng.normal(size=(n_members, dimensions))
    x[:, 0] += 4 * republican
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    a = rng.normal(size=(n_rollcalls, dimensions)) * [3, *[1] * (dimensions - 1)]
    b = rng.normal(1, 2.5, n_rollcalls)
    theta = rng.dirichlet(np.full(n_issues, 0.5 / max(n_issues, 1)), n_rollcalls)
    z = rng.laplace(0, 1 / penalty, (n_members, n_issues))

    yea = rng.random((n_members, n_rollcalls)) < expit(x @ a.T + (z @ theta.T) * a[:, 0] + b)
    votes = np.where(rng.random(yea.shape) < absence, np.nan, 2 * yea - 1)
    members = pd.DataFrame({"party": np.where(republican, "R", "D")})
    members["name"] = [f"Member {number}" for number in members.index]
    rollcalls = pd.DataFrame({"title": [f"Roll call {number}" for number in range(n_rollcalls)]})
    rc = RollCalls(votes, members, rollcalls, name="a simulated legislature")
    rows, columns = rc.members.index, rc.rollcalls.index
    axes, issues = range(1, dimensions + 1), [f"issue {k + 1}" for k in range(n_issues)]
    return Simulation(
        rc,
        pd.DataFrame(x, rows, axes),
        pd.DataFrame(a, columns, axes),
        pd.Series(b, columns),
        pd.DataFrame(theta, columns, issues),
        pd.DataFrame(z, rows, issues),
    )
