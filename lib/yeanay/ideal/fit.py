"""The way in: options, checked, to a fitted model."""

import warnings
from collections.abc import Hashable
from numbers import Integral, Real
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..rollcalls import RollCalls
from .ascent import maximise
from .design import Design
from .elbo import Elbo
from .model import Model
from .orientation import anchored_members, oriented
from .priors import Laplace
from .result import IdealPoints
from .start import first_guess
from .stochastic import maximise_by_sampling
from .threads import one_thread

MAX_DIMENSIONS = 20
# Below this λ, x says less about a member than z does, and the ELBO is higher with θ uncentred.
LOOSE = 0.2


class ConvergenceWarning(UserWarning):
    """The optimiser stopped before it reached the top.

    Examples
    --------
    >>> import warnings
    >>> import yeanay as yn
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     fit = yn.fit_ideal_points(yn.datasets.senate_109(), max_steps=2)
    >>> fit.converged, caught[0].category.__name__
    (False, 'ConvergenceWarning')
    """


def fit_ideal_points(
    rc: RollCalls,
    issues: pd.DataFrame | ArrayLike | None = None,
    dimensions: int = 1,
    prior: Literal["learned", "paper"] = "learned",
    *,
    penalty: float | None = None,
    variances: Literal["fitted", "fixed"] | None = None,
    regions: str | None = None,
    anchor: Hashable | None = None,
    optimiser: Literal["deterministic", "paper"] = "deterministic",
    tolerance: float = 0.004,
    max_steps: int = 1000,
    seed: int = 0,
) -> IdealPoints:
    """Fit P(yea) = σ((x + z · θ) a + b): the classical model, or with issues the adjusted one.

    Parameters
    ----------
    rc
        The votes. Only yeas and nays count, and a member with none gets NaN.
    issues
        θ: roll calls × issues, with rows that sum to one. A row of NaN gets no adjustment.
    dimensions
        The length of x and a. Under the learned prior, surplus dimensions shrink away.
        Adjustments act along the first.
    prior
        ``"learned"`` estimates the prior of (a, b), and a λ for each member and issue, from the
        votes, and gives ideal points of mean 0 and sd 1. ``"paper"`` is Gerrish and Blei's
        model and objective: standard normal priors, λ = 1 and fixed variances.
    penalty
        Fixes λ, the rate of the adjustments' Laplace prior.
    variances
        Whether the variational posterior's variances are ``"fitted"``, or ``"fixed"`` at the
        paper's tiny values, which puts its means near the posterior mode. By default they are
        fixed under the paper's prior, and only there.
    regions
        A column of ``rc.members``, such as ``"state"``. Adds to the log-odds each region's own
        stake in each roll call.
    anchor
        The party or member to put on the right. By default it is the Republicans; without them,
        the side with the longer tail.
    optimiser
        ``"paper"`` climbs the same objective by the sampling of §3.3. It needs ``prior="paper"``.
    tolerance
        The fit has converged when a step moves the means by less than this many posterior
        standard deviations.
    max_steps
        A fit that has not converged after this many steps stops, and warns.
    seed
        For the paper's optimiser.

    Examples
    --------
    >>> import yeanay as yn
    >>> fit = yn.fit_ideal_points(yn.datasets.senate_109())
    >>> fit.members.groupby("party")["ideal_point"].mean().round(1)[["D", "R"]].to_dict()
    {'D': -1.0, 'R': 0.8}
    """
    fit = quiet_fit(**locals())
    if not fit.converged:
        remedy = "max_steps" if len(fit.elbo) >= max_steps else "tolerance"
        message = f"The fit had not converged after {len(fit.elbo) - 1} steps; raise {remedy}."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return fit


def quiet_fit(
    rc: RollCalls,
    issues: pd.DataFrame | ArrayLike | None = None,
    dimensions: int = 1,
    prior: Literal["learned", "paper"] = "learned",
    *,
    penalty: float | None = None,
    variances: Literal["fitted", "fixed"] | None = None,
    regions: str | None = None,
    anchor: Hashable | None = None,
    optimiser: Literal["deterministic", "paper"] = "deterministic",
    tolerance: float = 0.004,
    max_steps: int = 1000,
    seed: int = 0,
) -> IdealPoints:
    """:func:`fit_ideal_points`, which leaves it to the caller to look at ``converged``."""
    _check_choice("prior", prior, "learned", "paper")
    _check_choice("optimiser", optimiser, "deterministic", "paper")
    if penalty is not None and not (isinstance(penalty, Real) and 1e-6 <= float(penalty) <= 1e6):
        raise ValueError(f"penalty must be a number from 1e-6 to 1e6, or None, not {penalty!r}.")
    if issues is None and penalty is not None:
        raise ValueError("penalty acts on the adjustments; pass issues too.")
    learned = prior == "learned"
    variances = variances or ("fitted" if learned else "fixed")
    _check_choice("variances", variances, "fitted", "fixed")
    fixed = variances == "fixed"
    if fixed and learned:
        raise ValueError("A prior cannot be learned with fixed variances: pass prior='paper'.")
    if optimiser == "paper" and (not fixed or dimensions != 1 or regions):
        raise ValueError(
            "The paper's optimiser fits only the paper's models: pass prior='paper', with one "
            "dimension, fixed variances and no regions."
        )
    rate = penalty or (4.0 if learned else 1.0)
    design = Design.of(rc, issues, regions, centred=rate >= LOOSE and not fixed)
    most = min(MAX_DIMENSIONS, len(design.members) - 1, len(design.rollcalls))
    if not (isinstance(dimensions, Integral) and 1 <= dimensions <= most):
        raise ValueError(f"dimensions must be a whole number from 1 to {most}, not {dimensions!r}.")
    on_the_right = anchored_members(rc, design.members, anchor)
    model = Model(design, dimensions, learned, Laplace(rate, learned and not penalty), fixed)
    with one_thread():
        q = first_guess(model)
        if optimiser == "paper":
            q, history, converged = maximise_by_sampling(model, q, seed, max_steps)
        else:
            top, history, converged = maximise(Elbo(model, q), tolerance, max_steps)
            q = top.q
    q = oriented(model, q, on_the_right)
    return IdealPoints(rc, converged, optimiser, model, q, np.array(history))


def _check_choice(name: str, value: str, *choices: str) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {list(choices)}, not {value!r}.")
