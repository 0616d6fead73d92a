"""Which adjustments are more than noise? The paper's test, and one that controls false finds."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import false_discovery_control

from ..ideal import IdealPoints, fit_ideal_points
from ..ideal.design import Design
from ..rollcalls import Cast, RollCalls
from .adjustments import corrected_adjustments


def permutation_test(
    rc: RollCalls,
    issues: pd.DataFrame | ArrayLike,
    *,
    refits: int = 20,
    seed: int = 0,
    **options: Any,
) -> pd.DataFrame:
    """Gerrish and Blei's test: refit with the rows of θ shuffled among the roll calls.

    An adjustment is significant if it is larger in size than in every refit. With 20 refits one
    in 21 passes by luck, so this is for replication; to find effects, use :func:`bootstrap_test`.

    Parameters
    ----------
    rc
        The votes.
    issues
        Roll calls × issues, as for :func:`~yeanay.fit_ideal_points`.
    refits
        How many shuffles to refit.
    seed
        The seed of the shuffles.
    **options
        As for :func:`~yeanay.fit_ideal_points`, but the prior is the paper's by default.

    Returns
    -------
    DataFrame
        For each member who voted and each issue: the corrected ``adjustment``, ``p_value`` and
        ``significant``.

    Examples
    --------
    >>> import yeanay as yn
    >>> nothing = yn.datasets.simulate_votes(40, 100, n_issues=5, penalty=float("inf"))
    >>> bool(permutation_test(nothing.rc, nothing.issues)["significant"].any())
    True
    """
    _check_refits(refits, 1)
    rng, options = np.random.default_rng(seed), {"prior": "paper", **options}
    fit = fit_ideal_points(rc, issues, **options)
    found, theta = corrected_adjustments(fit).dropna(), fit.issues.fillna(0).to_numpy()
    coded, beaten = theta.any(axis=1), np.zeros(found.size)
    for _ in range(refits):
        shuffled = theta.copy()
        shuffled[coded] = rng.permutation(theta[coded])
        by_luck = corrected_adjustments(fit_ideal_points(rc, shuffled, **options)).dropna()
        beaten += np.ravel(by_luck.abs().to_numpy() >= found.abs().to_numpy())
    table = pd.DataFrame({"adjustment": found.stack(), "p_value": (1 + beaten) / (1 + refits)})
    return table.assign(significant=beaten == 0)


def bootstrap_test(
    rc: RollCalls,
    issues: pd.DataFrame | ArrayLike,
    *,
    false_discovery_rate: float = 0.05,
    dimensions: int = 1,
    refits: int = 40,
    seed: int = 0,
) -> pd.DataFrame:
    """Find the members who vote left or right of their ideal point on an issue.

    The null is the model without issues, with votes independent given the ideal points. Each
    member and issue gets a studentised score, net of the member's ideal point and strongest other
    issue. Its p-value is its rank among the scores of *all* members and issues in legislatures
    drawn from the null and refitted, and Benjamini and Hochberg's rule picks the discoveries.

    Whatever else breaks the null can be discovered too. Repeated votes on a bill give many false
    discoveries, so pass ``rc.one_per_bill()``. Against a missing dimension, raise ``dimensions``.

    Parameters
    ----------
    rc
        The votes.
    issues
        Roll calls × issues, as for :func:`~yeanay.fit_ideal_points`.
    false_discovery_rate
        The expected share of the discoveries that may be false.
    dimensions
        The dimensions of the null. Scores are along the first.
    refits
        How many legislatures to draw: at least ``1 / false_discovery_rate``.
    seed
        The seed of the draws.

    Returns
    -------
    DataFrame
        For each member who voted and each issue: ``score`` (positive is to the right),
        ``p_value``, ``q_value`` (the lowest rate at which it is a discovery) and ``significant``.

    Examples
    --------
    >>> import yeanay as yn
    >>> truth = yn.datasets.simulate_votes(40, 400, n_issues=4, penalty=2)
    >>> found = bootstrap_test(truth.rc, truth.issues, refits=20).query("significant")
    >>> len(found) > 20
    True
    """
    if not 0 < false_discovery_rate < 1:
        raise ValueError(f"false_discovery_rate must be between 0 and 1: {false_discovery_rate!r}.")
    _check_refits(refits, int(np.ceil(1 / false_discovery_rate)))
    design, rng = Design.of(rc, issues, None, centred=False), np.random.default_rng(seed)
    if not design.theta.any():
        raise ValueError("No roll call has an issue; give issues as roll calls × issues.")
    rc = rc.select(members=design.members, rollcalls=design.rollcalls)
    null = fit_ideal_points(rc, dimensions=dimensions)
    scores, chances = _scores(null, design.theta), null.predict()
    # Counting as we go keeps the memory at one legislature's worth.
    beaten, sizes = np.zeros(scores.size), np.abs(scores.ravel())
    for _ in range(refits):
        try:
            refit = fit_ideal_points(redraw_votes(rc, chances, seed=rng), dimensions=dimensions)
        except ValueError as error:
            raise ValueError("These are too few contested votes to test; add more.") from error
        by_luck = np.sort(np.abs(_scores(refit, design.theta)), axis=None)
        beaten += scores.size - by_luck.searchsorted(sizes)
    p = (1 + beaten) / (1 + refits * scores.size)
    q = false_discovery_control(p)
    table = pd.DataFrame({"score": pd.DataFrame(scores, design.members, design.issues).stack()})
    return table.assign(p_value=p, q_value=q, significant=q <= false_discovery_rate)


def redraw_votes(
    rc: RollCalls, probabilities: pd.DataFrame, *, seed: int | np.random.Generator = 0
) -> RollCalls:
    """A simulated copy of a legislature: each yea or nay is drawn afresh, and the rest is kept.

    Parameters
    ----------
    rc
        Who voted on what.
    probabilities
        Members × roll calls: P(yea), such as a fit's ``predict()``.
    seed
        For the draws.

    Examples
    --------
    >>> import yeanay as yn
    >>> rc = yn.datasets.senate_109()
    >>> redraw_votes(rc, yn.fit_ideal_points(rc).predict()).n_votes == rc.n_votes
    True
    """
    votes = rc.votes
    voted, p = votes.to_numpy() != 0, pd.DataFrame(probabilities).reindex_like(votes).to_numpy()
    if not ((p >= 0) & (p <= 1))[voted].all():
        raise ValueError("Every vote needs a probability from 0 to 1, labelled like rc.votes.")
    drawn = np.where(np.random.default_rng(seed).random(p.shape) < p, Cast.YEA, Cast.NAY)
    return rc.replace(codes=np.where(voted, drawn, rc.codes))


def _scores(null: IdealPoints, theta: NDArray) -> NDArray:
    """Members × issues: the log-likelihood's slope in z at zero, over its standard error."""
    votes, p = null.rc.votes.to_numpy(), null.predict().to_numpy()
    a = null.rollcalls.filter(like="polarity").to_numpy().T
    residual, expected = ((votes > 0) - p) * (votes != 0), p * (1 - p) * (votes != 0)
    # By the model's variance alone, a lone nay would score in the dozens. Averaged with the
    # squared residual, no single vote scores above √2.
    cautious = (expected + residual**2) / 2
    lever = a[0, :, None] * theta  # what a unit of z adds to each roll call's log-odds
    whole = cautious @ lever**2

    def net_of(*moves: NDArray) -> NDArray:
        """The scores, less the part that these other moves of the log-odds could explain."""

        def products(weight: NDArray) -> tuple[NDArray, NDArray]:
            weighted = [weight * move for move in moves]
            own = np.array([[np.vecdot(w, move) for move in moves] for w in weighted]).T
            return own, np.stack([w @ lever for w in weighted], axis=1)

        own, cross = products(expected)
        absorbed = np.linalg.pinv(own, 1e-10, hermitian=True) @ cross
        slope = residual @ lever - np.einsum(
            "ju,ujk->uk", np.array([np.vecdot(residual, move) for move in moves]), absorbed
        )
        own, cross = products(cautious)
        variance = whole + (absorbed * (own @ absorbed - 2 * cross)).sum(axis=1)
        return slope / np.sqrt(np.where(variance > 1e-8 * whole, variance, np.inf))

    # A strong stand on one issue drags the ideal point along, which would make the member's
    # other issues look like stands the other way. So they are scored net of the strongest.
    first = net_of(*a)
    strongest = np.abs(first).argmax(axis=1)
    return np.where(
        np.arange(theta.shape[1]) == strongest[:, None], first, net_of(*a, lever.T[strongest])
    )


def _check_refits(refits: int, fewest: int) -> None:
    if not (isinstance(refits, Integral) and refits >= fewest):
        raise ValueError(f"refits must be a whole number, here {fewest} or more, not {refits!r}.")
