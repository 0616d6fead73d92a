"""Trying settings, and choosing among them by the leave-one-out log score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rollcalls import RollCalls
from .absences import observed_cells
from .affinity import PartyGaussians, SingularError, log_score, own_logs
from .coding import standardise
from .components import DIGITS, principal_components
from .scores import Completed, Scores, complete

# Of two that score alike, the earlier wins: the one that assumes less. The components stop at the
# rank of the factor model that fills the gaps.
COMPONENTS = (1, 2, 3, 5, 7, 10, 15)
SHRINKAGES = (1.0, 0.7, 0.4, 0.2, 0.1, 0.03, 0.01, 0.003)
# The other readings can score well, but do so by giving absentees to the party that is most away.
ABSENCES = ("missing", "shared")


@dataclass(frozen=True)
class Prepared:
    """All that does not depend on k, p or the shrinkage."""

    absences: str
    votes: Completed
    belongs: pd.DataFrame  # members × parties
    rollcalls: pd.Index


@dataclass(frozen=True)
class Trial:
    """One choice of settings, and its leave-one-out log affinities."""

    prepared: Prepared
    loadings: NDArray
    scores: Scores
    shrinkage: float
    log_affinity: NDArray

    @property
    def components(self) -> int:
        return self.loadings.shape[1]

    @property
    def log_score(self) -> float:
        return log_score(self.log_affinity, self.prepared.belongs.to_numpy())

    @property
    def merit(self) -> float:
        """The log score without its rounding noise, or 0 where nobody can be scored."""
        return float(np.nan_to_num(round(self.log_score, DIGITS)))

    def is_within_an_error_of(self, best: "Trial") -> bool:
        """The one-standard-error rule, on the members' gains from this trial to the best."""
        gains = own_logs(best.log_affinity, self.prepared.belongs.to_numpy())
        gains -= own_logs(self.log_affinity, self.prepared.belongs.to_numpy())
        return self is best or gains.mean() <= gains.std(ddof=1) / np.sqrt(len(gains))


def prepare(rc: RollCalls, readings: Sequence[str]) -> Iterator[Prepared]:
    """The votes under each reading of absences that differs from the last and leaves a division."""
    belongs = pd.get_dummies(rc.members["party"]).rename_axis(columns="party")
    last = None
    for absences in readings:
        observed = observed_cells(rc, absences)
        if last is not None and np.array_equal(observed, last):
            continue
        matrix = standardise(rc.votes.to_numpy(), observed)
        if (varies := np.flatnonzero(matrix.any(axis=0))).size:
            matrix, last = matrix.take(varies, axis=1), observed
            votes = complete(matrix, observed.take(varies, axis=1))
            yield Prepared(absences, votes, belongs, rc.rollcalls.index[varies])
    if last is None:
        raise ValueError("Every roll call is unanimous; Political DNA needs some that divide.")


def shrinkage_path(
    prepared: Prepared, loadings: NDArray, scores: Scores, shrinkages: Sequence[float]
) -> list[Trial]:
    """Trials with less and less shrinkage, for as long as the score rises."""
    model = PartyGaussians(scores, prepared.belongs.to_numpy(), leave_out=True)
    path: list[Trial] = []
    for shrinkage in shrinkages:
        trial = Trial(prepared, loadings, scores, shrinkage, model.log_affinity(shrinkage))
        if path and trial.merit <= path[-1].merit:
            break
        path.append(trial)
    return path


def best_trial(
    rc: RollCalls,
    *,
    components: int | None,
    sparsity: int | None,
    absences: str | None,
    shrinkage: float | None,
    refine: bool,
) -> Trial:
    """The best of the candidates for each of components, absences and shrinkage that is None."""
    shrinkages = SHRINKAGES if shrinkage is None else [shrinkage]
    wanted = COMPONENTS if components is None else [components]

    def paths(prepared: Prepared) -> Iterator[list[Trial]]:
        find = partial(principal_components, prepared.votes.matrix, sparsity=sparsity)
        loadings = find(max(wanted))  # fewer components are the first of these
        projection = prepared.votes.project(loadings)
        sizes = sorted({min(k, loadings.shape[1]) for k in wanted})
        for k in sizes:
            first, scores = loadings[:, :k], projection.scores(k)
            if refine and sparsity:  # unless they are refined together
                first = find(k, refine=True)
                scores = prepared.votes.scores(first)
            try:
                yield shrinkage_path(prepared, first, scores, shrinkages)
            except SingularError:
                if k == sizes[0]:
                    raise
                return  # more components would be singular too

    readings = prepare(rc, ABSENCES if absences is None else [absences])
    # A reading that leaves fewer directions than were asked for comes last.
    path = max(
        (path for prepared in readings for path in paths(prepared)),
        key=lambda path: (path[-1].components == components, path[-1].merit),
    )
    # Weak shrinkage makes a party's Gaussian sure of itself, so one member must not decide on it.
    return next(trial for trial in path if trial.is_within_an_error_of(path[-1]))
