"""From votes to Political DNA (the paper's Fig. 1), and the choice of its settings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import RollCalls
from .affinity import PartyGaussians, log_score
from .coding import check_count, clean, in_fixed_order, observed_cells, standardise
from .components import DIGITS, explained_variance, principal_components
from .polygon import corners, like_minded_order
from .result import DNA
from .scores import Completed, complete

SHRINKAGES = (0.003, 0.01, 0.03, 0.1, 0.2, 0.4, 0.7, 1.0)


@dataclass(frozen=True)
class _Prepared:
    """All that does not depend on k, p or the shrinkage."""

    votes: Completed
    belongs: pd.DataFrame  # members × parties
    rollcalls: pd.Index


def fit_dna(
    rc: RollCalls,
    *,
    components: int = 2,
    sparsity: int | None = None,
    absences: str = "recorded",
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
    components
        How many principal components to keep, the paper's k.
    sparsity
        The most roll calls in each component, the paper's p. None sets no limit.
    absences
        ``"recorded"`` takes abstentions and plain absences as a 0 between yea and nay, and excused
        absences and cells with no record as unobserved, so that few votes give an uncertain DNA.
        ``"missing"`` takes plain absences as unobserved too. ``"zero"``, the paper's coding,
        takes all of them as 0.
    shrinkage
        From 0, the paper's, to 1: each party's covariance becomes ``(1 - s) Σ + s v I``, where v
        is the scores' average variance. None picks the best of eight by leave-one-out log score.
    refine
        Whether to adjust the sparse components to each other, after finding them one by one as
        the paper does. That keeps more variance.
    order
        The parties, clockwise round the map. By default, neighbours vote alike, and the order is
        the same whatever the other settings.

    Examples
    --------
    >>> import yeanay as yn
    >>> dna = yn.fit_dna(yn.datasets.simulate_parties(), components=3)
    >>> dna.affinity.shape, round(float(dna.affinity.iloc[0].sum()), 6)
    ((160, 7), 1.0)
    """
    rc = clean(rc)
    tried = _checked(SHRINKAGES if shrinkage is None else [shrinkage])
    prepared = _prepare(rc, absences)
    votes, parties = prepared.votes, prepared.belongs.columns
    belongs, members = prepared.belongs.to_numpy(), prepared.belongs.index
    if order is None:
        order = like_minded_order(rc)
    elif sorted(order := [*map(str, order)]) != list(parties):
        raise ValueError(f"order must name each of {list(parties)} once, not {order!r}.")

    find = partial(principal_components, components=components, sparsity=sparsity, refine=refine)
    loadings = _all_found(find(votes.matrix), components)
    scores = votes.scores(loadings)
    without_self = PartyGaussians(scores, belongs, leave_out=True)
    trials = {value: without_self.log_affinity(value) for value in tried}
    # Where nobody can be scored, or all are certain alike, the strongest shrinkage wins.
    merit = {s: np.nan_to_num(round(log_score(trials[s], belongs), DIGITS)) for s in tried}
    chosen = max(tried, key=lambda s: (merit[s], s))
    sizes = belongs.sum(axis=0)

    def by_member(values: NDArray, columns: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values, members, columns).loc[rc.members.index]

    numbers = pd.RangeIndex(1, components + 1, name="component")
    kept = rc.rollcalls.index.intersection(prepared.rollcalls, sort=False)
    affinity = np.exp(PartyGaussians(scores, belongs).log_affinity(chosen))
    return DNA(
        affinity=by_member(affinity, parties)[list(order)],
        leave_one_out=by_member(np.exp(trials[chosen]), parties)[list(order)],
        scores=by_member(scores.mean, numbers),
        loadings=pd.DataFrame(loadings, prepared.rollcalls, numbers).loc[kept],
        corners=corners(list(order)),
        explained_variance=explained_variance(votes.matrix, loadings),
        log_score=log_score(trials[chosen], belongs),
        baseline=log_score(np.log((sizes - belongs).clip(1) / (sizes.sum() - 1)), belongs),
        shrinkage=chosen,
        tuned=shrinkage is None,
        sparsity=sparsity,
        absences=absences,
        data=rc,
        _redraw=partial(_redraw, prepared, find, chosen),
    )


def tune_dna(
    rc: RollCalls,
    *,
    components: Iterable[int] = (2, 3, 5, 10),
    sparsity: Iterable[int | None] = (10, 50, None),
    shrinkage: Iterable[float] = SHRINKAGES,
    absences: str = "recorded",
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
        The coding of absences, as in :func:`fit_dna`.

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
    tried, prepared, rows = _checked(values["shrinkage"]), _prepare(clean(rc), absences), []
    votes, belongs = prepared.votes, prepared.belongs.to_numpy()
    for p in values["sparsity"]:
        most = max(values["components"])  # a smaller k takes the first of these
        loadings = _all_found(principal_components(votes.matrix, most, sparsity=p), most)
        for k in values["components"]:
            model = PartyGaussians(votes.scores(loadings[:, :k]), belongs, leave_out=True)
            kept = explained_variance(votes.matrix, loadings[:, :k])
            rows += [(k, p, s, log_score(model.log_affinity(s), belongs), kept) for s in tried]
    table = pd.DataFrame(rows, columns=[*grid, "log_score", "explained_variance"])
    table["sparsity"] = pd.Series([row[1] for row in rows], dtype=object)  # None stays None
    best_first = np.argsort(-table["log_score"].to_numpy().round(DIGITS), kind="stable")
    return table.iloc[best_first].reset_index(drop=True)


def _prepare(rc: RollCalls, absences: str) -> _Prepared:
    rc = in_fixed_order(rc)
    observed = observed_cells(rc, absences)
    matrix = standardise(rc.votes.to_numpy(), observed)
    if not (varies := np.flatnonzero(matrix.any(axis=0))).size:
        raise ValueError("Every roll call is unanimous; Political DNA needs some that divide.")
    matrix = matrix.take(varies, axis=1)
    belongs = pd.get_dummies(rc.members["party"]).rename_axis(columns="party")
    return _Prepared(
        complete(matrix, observed.take(varies, axis=1)), belongs, rc.rollcalls.index[varies]
    )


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
    prepared: _Prepared, find: Callable, shrinkage: float, rng: np.random.Generator
) -> pd.DataFrame:
    """One bootstrap draw. Members get random weights, since resampling can empty a small party."""
    belongs, (members, rollcalls) = prepared.belongs, prepared.votes.matrix.shape
    votes = prepared.votes.take(np.sort(rng.integers(rollcalls, size=rollcalls)))
    scores = votes.scores(find(votes.matrix))
    model = PartyGaussians(scores, belongs.to_numpy(), weights=rng.exponential(size=members))
    return pd.DataFrame(np.exp(model.log_affinity(shrinkage)), belongs.index, belongs.columns)
