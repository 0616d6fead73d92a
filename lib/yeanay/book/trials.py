"""Gerrish and Blei's two models, fitted every way that a verdict on them needs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..evaluation import redraw_votes
from ..ideal import IdealPoints, fit_ideal_points
from ..rollcalls import RollCalls
from .claims import Claim, Part, Retrial, claim

Fits = tuple[IdealPoints, IdealPoints]  # classical, adjusted
Test = Callable[[IdealPoints, IdealPoints], Iterable[Part]]


@dataclass(frozen=True, repr=False)
class Trials:
    """What :func:`paper_trials` returns: pairs of a classical and an adjusted fit.

    Attributes
    ----------
    deterministic
        The pair at the top of the paper's objective.
    stochastic
        The pair where the paper's own optimiser stops.
    controls
        A pair for each simulated copy of the chamber, in which issues play no part.

    Examples
    --------
    >>> import yeanay as yn
    >>> truth = yn.datasets.simulate_votes(10, 20, n_issues=2)
    >>> def agree(classical, adjusted):
    ...     r = classical.ideal_points.corr(adjusted.ideal_points)
    ...     yield yn.book.holds("correlation", r > 0.9, f"{r:.2f}")
    >>> trials = paper_trials(truth.rc, truth.issues, controls=2)
    >>> trials.claim("same", "Fig. 9", "They agree", agree, data="simulated").controls_passing
    2
    """

    deterministic: Fits
    stochastic: Fits
    controls: Sequence[Fits]

    def claim(
        self,
        key: str,
        where: str,
        statement: str,
        test: Test,
        *,
        gist: Test | None = None,
        retrials: Sequence[Retrial] = (),
        **marks: Any,
    ) -> Claim:
        """Judge a claim on the deterministic fits, and try it again on the others.

        ``test`` takes a classical and an adjusted fit, and gives the claim's parts. A simulated
        chamber cannot be asked for a real one's figures, so ``gist`` may give it other parts:
        what those figures are offered to show. The rest is as for :func:`claim`.
        """
        again = Retrial("the optimiser", "ours, stochastic", [*test(*self.stochastic)])
        return claim(
            key,
            where,
            statement,
            *test(*self.deterministic),
            label="ours, deterministic",
            retrials=[again, *retrials],
            controls=[(gist or test)(*fits) for fits in self.controls],
            **marks,
        )


def paper_trials(rc: RollCalls, issues: pd.DataFrame, *, controls: int = 10) -> Trials:
    """Fit the paper's two models by both optimisers, and to chambers with no issue voting.

    Parameters
    ----------
    rc
        The votes.
    issues
        θ, as for :func:`~yeanay.fit_ideal_points`.
    controls
        How many chambers to simulate. Each keeps the members, roll calls and absences, and draws
        every vote afresh from the default classical fit.

    Examples
    --------
    >>> import yeanay as yn
    >>> truth = yn.datasets.simulate_votes(10, 20, n_issues=2)
    >>> paper_trials(truth.rc, truth.issues, controls=0).stochastic[1].optimiser
    'paper'
    """

    def both(votes: RollCalls, **options: Any) -> Fits:
        classical = fit_ideal_points(votes, prior="paper", **options)
        return classical, fit_ideal_points(votes, issues, prior="paper", **options)

    chances = fit_ideal_points(rc).predict(plug_in=True)
    simulated = [both(redraw_votes(rc, chances, seed=seed)) for seed in range(controls)]
    return Trials(both(rc), both(rc, optimiser="paper"), simulated)
