"""What :func:`fit_dna` returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..rollcalls import RollCalls
from .alike import in_words
from .coding import check_count
from .components import DIGITS


class Summarised:
    """A result that shows its summary, and hands out tables whose edits do not reach it."""

    def summary(self) -> pd.DataFrame | pd.Series:
        raise NotImplementedError

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        return value.copy(deep=False) if isinstance(value, pd.DataFrame) else value

    def __repr__(self) -> str:
        with pd.option_context("display.max_colwidth", None):  # a list of parties is not cut short
            return self.summary().to_string()

    def _repr_html_(self) -> str:
        return pd.DataFrame(self.summary()).to_html()


@dataclass(frozen=True, repr=False, eq=False)
class DNA(Summarised):
    """The Political DNA of a legislature.

    Attributes
    ----------
    affinity
        Members × parties, in the map's order. Rows sum to one. As in the paper, each member helps
        to shape the party that they are compared with.
    leave_one_out
        The same, with each member left out of their party's size, mean and covariance. Their
        votes still help to set the components, which see no parties.
    scores
        Members × components, scaled to an average variance of 1.
    loadings
        Roll calls × components: each roll call's weight. A column has unit length.
    corners
        Parties × ``x, y``: the map's polygon. :attr:`members` has each member's place in it.
    alike
        A row for each two parties that vote alike: the smaller ``party``, the ``larger``, and
        their ``agreement`` over so many ``rollcalls``. The rule is that their majorities took the
        same side (yea, nay or abstention) on at least 95% of the contested roll calls on which
        both took one, of which there must be ten. Contested means that no side had 90% of those
        present. Such parties tend to share their members' affinity, and the larger takes more.
    explained_variance
        E-Var, as a share. Unobserved cells count at their expected values.
    log_score
        The mean log of the leave-one-out affinity to one's own party, where that has other
        members. Zero is perfect.
    baseline
        The log score of guessing from the parties' sizes alone.
    components
        How many components were kept.
    sparsity
        The most roll calls in a component, or None for no limit.
    absences
        The reading of absences: ``"shared"``, ``"missing"``, ``"recorded"`` or ``"zero"``.
    shrinkage
        How far each party's covariance was drawn towards a sphere, from 0 to 1.
    chosen
        The names of the settings that the log score chose, which flatters that score a little.
    data
        The votes after cleaning.

    Examples
    --------
    >>> import yeanay as yn
    >>> dna = yn.fit_dna(yn.datasets.senate_109())
    >>> dna.members.loc[dna.data.member_id("Jeffords"), ["party", "closest"]].tolist()
    ['I', 'D']
    """

    affinity: pd.DataFrame
    leave_one_out: pd.DataFrame
    scores: pd.DataFrame
    loadings: pd.DataFrame
    corners: pd.DataFrame
    alike: pd.DataFrame
    explained_variance: float
    log_score: float
    baseline: float
    components: int
    sparsity: int | None
    absences: str
    shrinkage: float
    chosen: tuple[str, ...]
    data: RollCalls
    _redraw: Callable[[np.random.Generator], pd.DataFrame]

    @property
    def tuned(self) -> bool:
        """Whether the log score chose the shrinkage."""
        return "shrinkage" in self.chosen

    @property
    def members(self) -> pd.DataFrame:
        """``name, party, votes``, the ``closest`` party, the affinity to one's ``own``, ``x, y``.

        ``own_left_out`` is from :attr:`leave_one_out`; ``x`` and ``y`` are the place on the map.
        """
        table = self.data.members[["name", "party"]]
        own = table["party"].to_numpy()[:, None] == self.affinity.columns.to_numpy()
        return table.assign(
            votes=np.count_nonzero(self.data.votes, axis=1),
            closest=self.affinity.round(DIGITS).idxmax(axis=1),
            own=self.affinity.where(own).max(axis=1),
            own_left_out=self.leave_one_out.where(own).max(axis=1),
        ).join(self.affinity @ self.corners)

    def intervals(self, *, draws: int = 200, level: float = 0.9, seed: int = 0) -> pd.DataFrame:
        """Bootstrap intervals: ``affinity, lower, upper`` for each member and party.

        Each draw resamples the roll calls, finds the components again, and fits the parties to
        randomly weighted members. The settings and the filling of unobserved cells stay fixed.

        Parameters
        ----------
        draws
            How many times to refit.
        level
            The share of the draws that an interval covers.
        seed
            The same seed gives the same intervals.
        """
        check_count("draws", draws)
        if not 0 < level < 1:
            raise ValueError(f"level must lie between 0 and 1, such as 0.9, not {level!r}.")
        rng, affinity = np.random.default_rng(seed), self.affinity
        sample = [self._redraw(rng).reindex_like(affinity).to_numpy() for _ in range(draws)]
        lower, upper = np.quantile(sample, [(1 - level) / 2, (1 + level) / 2], axis=0)
        table = pd.DataFrame({"affinity": affinity.stack()})
        return table.assign(lower=lower.ravel(), upper=upper.ravel())

    def summary(self) -> pd.Series:
        """The settings and the fit, and the parties that vote alike."""
        members = self.members.dropna(subset="party")
        at_home = members["closest"] == members["party"]
        pairs = {*map(frozenset, self.alike[["party", "larger"]].to_numpy())}
        with_ally = [frozenset(pair) in pairs for pair in members[["party", "closest"]].to_numpy()]
        rows = {
            "members": f"{len(self.affinity):,}",
            "roll calls": f"{len(self.loadings):,}",
            "parties": ", ".join(self.affinity.columns),
            "parties that vote alike": in_words(self.alike) or "none",
            "components": str(self.components),
            "sparsity": str(self.sparsity or "no limit"),
            "absences": self.absences,
            "shrinkage": f"{self.shrinkage:g}",
            "explained variance": f"{self.explained_variance:.1%}",
            "closest to own party": f"{at_home.mean():.1%}",
            "or to one that votes alike": f"{(at_home | np.array(with_ally)).mean():.1%}",
            "leave-one-out log score": f"{self.log_score:.2f}",
            "from party sizes alone": f"{self.baseline:.2f}",
        }
        for name in self.chosen:
            rows[name] += " (chosen by the log score)"
        if not pairs:
            del rows["or to one that votes alike"]
        return pd.Series(rows, name="Political DNA")
