"""From votes to Political DNA (the paper's Fig. 1), and the choice of its settings."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import RollCalls
from .affinity import PartyGaussians, log_score
from .alike import parties_alike
from .choice import SHRINKAGES, Prepared, best_trial, prepare
from .coding import check_count, clean, in_fixed_order
from .components import DIGITS, explained_variance, principal_components
from .polygon import corners, like_minded_order
from .result import DNA

SETTINGS: dict[str, dict[str, Any]] = {
    "chosen": {"components": None, "absences": None, "shrinkage": None},
    # The paper has no shrinkage, and so no answer for a party that always votes as one.
    "paper": {"components": 2, "absences": "zero", "shrinkage": 0.01},
}


def fit_dna(
    rc: RollCalls,
    *,
    settings: str = "chosen",
    components: int | None = None,
    sparsity: int | None = None,
    absences: str | None = None,
    shrinkage: float | None = None,
    refine: bool = False,
    order: Sequence[str] | None = None,
) -> DNA:
    """Each member's affinity to each party: the probability of belonging to it, given the votes.

    Members with no yea or nay are left out, and so are roll calls with none, or on which everyone
    observed did the same. Members with no party get affinities, and shape no party's Gaussian.

    Parameters
    ----------
    rc
        Votes, with two or more parties in ``rc.members["party"]``.
    settings
        What stands in for any of ``components``, ``absences`` and ``shrinkage`` that you do not
        give. ``"chosen"`` takes those with the best leave-one-out log score. ``"paper"`` takes
        two components, ``"zero"`` and a token shrinkage of 0.01.
    components
        How many principal components to keep, the paper's k. It is chosen from 1, 2, 3, 5, 7, 10
        and 15.
    sparsity
        The most roll calls in each component, the paper's p. None sets no limit.
    absences
        Which gaps count as a 0 between yea and nay, as abstentions always do. The rest are
        unobserved, so that few votes give an uncertain DNA. ``"missing"`` counts none.
        ``"shared"`` counts an absence if those who vote most like the member were away from that
        roll call at a higher rate than the member's own, as in a walkout. The choice is between
        these two. ``"recorded"`` counts every unexcused absence, and ``"zero"``, the paper's
        coding, every gap: both can put a loyal absentee in another party.
    shrinkage
        From 0 to 1: each party's covariance becomes ``(1 - s) Σ + s v I``, where v is the scores'
        average variance. The choice is the strongest that scores within a standard error of the
        best, so that in a small body one odd member cannot decide it.
    refine
        Whether to adjust the sparse components to each other, after finding them one by one as
        the paper does. That keeps more variance.
    order
        The parties, clockwise round the map. By default, neighbours vote alike, and the order is
        the same whatever the other settings.

    Examples
    --------
    >>> import yeanay as yn
    >>> dna = yn.fit_dna(yn.datasets.simulate_parties())
    >>> dna.affinity.shape, round(float(dna.affinity.iloc[0].sum()), 6)
    ((160, 7), 1.0)
    >>> yn.fit_dna(dna.data, settings="paper").log_score < dna.log_score
    True
    """
    rc = clean(rc)
    if settings not in tuple(SETTINGS):
        raise ValueError(f"settings must be one of {list(SETTINGS)}, not {settings!r}.")
    asked: dict[str, Any] = {"components": components, "absences": absences, "shrinkage": shrinkage}
    fixed = SETTINGS[settings] | {name: v for name, v in asked.items() if v is not None}
    if components is not None:
        check_count("components", components)
    if shrinkage is not None:
        _checked([shrinkage])
    parties = sorted(rc.members["party"].dropna().unique())
    if order is None:
        order = like_minded_order(rc)
    elif sorted(order := [*map(str, order)]) != parties:
        raise ValueError(f"order must name each of {parties} once, not {order!r}.")

    best = best_trial(in_fixed_order(rc), sparsity=sparsity, refine=refine, **fixed)
    prepared, k = best.prepared, best.components
    _all_found(best.loadings, fixed["components"] or k)
    belongs = prepared.belongs.to_numpy()
    sizes = belongs.sum(axis=0)

    def by_member(values: NDArray, columns: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values, prepared.belongs.index, columns).loc[rc.members.index]

    def affinities(logs: NDArray) -> pd.DataFrame:
        return by_member(np.exp(logs), prepared.belongs.columns)[list(order)]

    numbers = pd.RangeIndex(1, k + 1, name="component")
    kept = rc.rollcalls.index.intersection(prepared.rollcalls, sort=False)
    find = partial(principal_components, components=k, sparsity=sparsity, refine=refine)
    return DNA(
        affinity=affinities(PartyGaussians(best.scores, belongs).log_affinity(best.shrinkage)),
        leave_one_out=affinities(best.log_affinity),
        scores=by_member(best.scores.mean, numbers),
        loadings=pd.DataFrame(best.loadings, prepared.rollcalls, numbers).loc[kept],
        corners=corners(list(order)),
        alike=parties_alike(rc),
        explained_variance=explained_variance(prepared.votes.matrix, best.loadings),
        log_score=best.log_score,
        baseline=log_score(np.log((sizes - belongs).clip(1) / (sizes.sum() - 1)), belongs),
        components=k,
        sparsity=sparsity,
        absences=prepared.absences,
        shrinkage=float(best.shrinkage),
        chosen=tuple(name for name, value in fixed.items() if value is None),
        data=rc,
        _redraw=partial(_redraw, prepared, find, best.shrinkage),
    )


def tune_dna(
    rc: RollCalls,
    *,
    components: Iterable[int] = (2, 3, 5, 10),
    sparsity: Iterable[int | None] = (10, 50, None),
    shrinkage: Iterable[float] = SHRINKAGES,
    absences: str = "shared",
) -> pd.DataFrame:
    """The leave-one-out log score and the E-Var of each combination of settings, best first.

    The best of many scores flatters its setting. To score the choice itself, blank some members'
    parties before tuning, and score the chosen fit on them.

    Parameters
    ----------
    rc
        Votes, with two or more parties in ``rc.members["party"]``.
    components
        The numbers of components to try.
    sparsity
        The limits to try on the roll calls in a component. None sets no limit.
    shrinkage
        The shrinkages to try, each from 0 to 1.
    absences
        The reading of absences, as in :func:`fit_dna`.

    Examples
    --------
    >>> import yeanay as yn
    >>> table = yn.tune_dna(yn.datasets.simulate_parties(), components=[1, 4], sparsity=[None])
    >>> int(table.loc[0, "components"])
    4
    """
    grid: dict[str, Any] = {"components": components, "sparsity": sparsity, "shrinkage": shrinkage}
    values = {name: list(v) if isinstance(v, Iterable) else [v] for name, v in grid.items()}
    if not all(values.values()):
        raise ValueError("Give at least one value each of components, sparsity and shrinkage.")
    for k in values["components"]:
        check_count("components", k)
    tried, rows = _checked(values["shrinkage"]), []
    (prepared,) = prepare(in_fixed_order(clean(rc)), [absences])
    votes, belongs = prepared.votes, prepared.belongs.to_numpy()
    for p in values["sparsity"]:
        most = max(values["components"])  # a smaller k takes the first of these
        loadings = _all_found(principal_components(votes.matrix, most, sparsity=p), most)
        projection = votes.project(loadings)
        for k in values["components"]:
            model = PartyGaussians(projection.scores(k), belongs, leave_out=True)
            kept = explained_variance(votes.matrix, loadings[:, :k])
            rows += [(k, p, s, log_score(model.log_affinity(s), belongs), kept) for s in tried]
    table = pd.DataFrame(rows, columns=[*grid, "log_score", "explained_variance"])
    table["sparsity"] = pd.Series([row[1] for row in rows], dtype=object)  # None stays None
    best_first = np.argsort(-table["log_score"].to_numpy().round(DIGITS), kind="stable")
    return table.iloc[best_first].reset_index(drop=True)


def _all_found(loadings: NDArray, components: int) -> NDArray:
    if (found := loadings.shape[1]) < components:
        raise ValueError(f"These votes vary in {found} direction(s) only; pass components={found}.")
    return loadings


def _checked(shrinkages: Iterable[float]) -> list[float]:
    for value in shrinkages:
        if not (isinstance(value, Real) and 0 <= float(value) <= 1):
            raise ValueError(f"shrinkage must be a number from 0 to 1, not {value!r}.")
    return [float(value) for value in shrinkages]


def _redraw(
    prepared: Prepared, find: Callable, shrinkage: float, rng: np.random.Generator
) -> pd.DataFrame:
    """One bootstrap draw. Members get random weights, since resampling can empty a small party."""
    belongs, (members, rollcalls) = prepared.belongs, prepared.votes.matrix.shape
    votes = prepared.votes.take(np.sort(rng.integers(rollcalls, size=rollcalls)))
    scores = votes.scores(find(votes.matrix))
    model = PartyGaussians(scores, belongs.to_numpy(), weights=rng.exponential(size=members))
    return pd.DataFrame(np.exp(model.log_affinity(shrinkage)), belongs.index, belongs.columns)
