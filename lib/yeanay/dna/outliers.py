"""Members who vote with another party's bloc (section 4.2)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtrc

from ..rollcalls import RollCalls
from .absences import observed_cells
from .coding import check_count, clean, in_fixed_order, standardise
from .components import DIGITS, explained_variance, principal_components
from .result import Summarised

PAPER_SPARSITY, PAPER_MEMBERS = 50, 335
LEVEL = 0.05  # of the one-sided sign test


@dataclass(frozen=True, repr=False, eq=False)
class Outliers(Summarised):
    """Sparse components of members, and the members who stand in another party's.

    Attributes
    ----------
    members
        A row for each member of each component. ``bloc`` is the commonest party among those whose
        ``loading`` has the same sign, for the others vote the opposite way. ``with_bloc`` and
        ``with_own`` are the member's correlations with that party's average vote, and with that
        of the rest of their own. A ``candidate`` is not of the bloc's party: the paper's rule.
        ``disputed`` counts the member's yeas and nays where the majority of the bloc's party took
        a side that the rest of their own did not, and ``sided`` those of them cast with the bloc.
    explained_variance
        E-Var, as a share.
    sparsity
        The most members in a component.

    Examples
    --------
    >>> import yeanay as yn
    >>> found = yn.find_outliers(yn.datasets.senate_109())
    >>> sorted(found.components["party"].head(2))
    ['D', 'R']
    """

    members: pd.DataFrame
    explained_variance: float
    sparsity: int

    @property
    def components(self) -> pd.DataFrame:
        """Each component's size, commonest ``party``, that party's ``share``, and candidates."""
        groups = self.members.groupby("component")
        party = groups["party"].agg(_commonest)
        share = self.members["party"].eq(party, level="component").groupby("component").mean()
        columns = {"members": groups.size(), "party": party, "share": share}
        return pd.DataFrame(columns).assign(candidates=groups["candidate"].sum())

    @property
    def outliers(self) -> pd.DataFrame:
        """The candidates who are closer to the bloc's party than to their own, by the widest gap.

        They must also side with the bloc on the disputed roll calls more often than a coin would,
        by a one-sided sign test at 5%, which takes at least five. That spares coalition partners,
        whose parties seldom differ. A party of one has no ``with_own``, which counts as 0.
        """
        table = self.members.reset_index("component")
        table = table.assign(gap=(table["with_bloc"] - table["with_own"].fillna(0)).round(DIGITS))
        closer = (table["gap"] > 0) & (table["with_bloc"].round(DIGITS) > 0)
        by_chance = bdtrc(table["sided"] - 1, table["disputed"], 0.5)  # of siding at least so often
        table = table[table["candidate"] & closer & (by_chance < LEVEL)]
        table = table.sort_values("gap", ascending=False, kind="stable")
        columns = ["name", "party", "bloc", "component", "with_bloc", "with_own"]
        return table.loc[~table.index.duplicated(), columns]

    def summary(self) -> pd.DataFrame:
        """The components, each with its number of outliers."""
        counts = self.outliers["component"].value_counts()
        table = self.components.round(2)
        return table.assign(outliers=counts.reindex(table.index, fill_value=0))


def find_outliers(
    rc: RollCalls, *, components: int = 10, sparsity: int | None = None, absences: str = "recorded"
) -> Outliers:
    """Find blocs of members who vote alike, and the members of other parties inside them.

    This is sparse PCA on the transposed matrix, with each member's votes standardised. Where
    members with identical votes compete for a component's last place, party and id decide.

    Parameters
    ----------
    rc
        Votes, with two or more parties in ``rc.members["party"]``.
    components
        The most components to find; fewer come back if the votes vary in fewer directions.
    sparsity
        The most members in each. The default is the paper's 50, or in a chamber smaller than the
        paper's 335, the same share of it.
    absences
        As in :func:`fit_dna`. An unobserved cell adds nothing, so few votes weigh little.

    Examples
    --------
    >>> import yeanay as yn
    >>> outliers = yn.find_outliers(yn.datasets.senate_109()).outliers
    >>> outliers.set_index("name").loc["Ben Nelson", ["party", "bloc"]].tolist()
    ['D', 'R']
    """
    rc = in_fixed_order(clean(rc))
    size = rc.shape[0]
    if sparsity is None:
        sparsity = int(np.clip(round(size * PAPER_SPARSITY / PAPER_MEMBERS), 3, PAPER_SPARSITY))
    check_count("sparsity", sparsity)
    if sparsity >= size:
        raise ValueError(
            f"A bloc of {sparsity} would hold all {size} members. Pass a smaller sparsity, "
            "about the size of a party."
        )
    observed = observed_cells(rc, absences)
    matrix = standardise(rc.votes.to_numpy().T, observed.T)
    if not matrix.any():
        raise ValueError("No member's vote ever varies; outliers need more roll calls.")
    loadings = principal_components(matrix, components, sparsity=sparsity)

    numbers, rows = np.nonzero(loadings.T)
    table = rc.members[["name", "party"]].iloc[rows].reset_index()
    table = table.assign(component=numbers + 1, loading=loadings[rows, numbers])
    bloc = table.groupby(["component", table["loading"] > 0])["party"].transform(_commonest)
    votes, parties = rc.votes.to_numpy(), rc.members["party"]
    theirs = _party_lines(votes, observed, parties, rows, bloc)
    own = _party_lines(votes, observed, parties, rows, table["party"])
    cast, seen = votes[rows], observed[rows]
    sides = np.sign(np.nan_to_num(theirs))
    agreement = cast * sides * (sides != np.sign(own))
    table = table.assign(
        bloc=bloc.astype("str"),
        with_bloc=_correlations(cast, seen, theirs),
        with_own=_correlations(cast, seen, own),
        disputed=np.count_nonzero(agreement, axis=1),
        sided=(agreement > 0).sum(axis=1),
        candidate=table["party"].notna() & (table["party"] != bloc),
    )
    by_loading = np.lexsort((-table["loading"].round(DIGITS), numbers))
    table = table.iloc[by_loading].set_index(["component", "member"])
    return Outliers(table, explained_variance(matrix, loadings), sparsity)


def _commonest(parties: pd.Series) -> str | None:
    return next(iter(parties.mode()), None)


def _party_lines(
    votes: NDArray, observed: NDArray, parties: pd.Series, rows: NDArray, wanted: pd.Series
) -> NDArray:
    """For the member in each row, a party's average vote without them; NaN if nobody was seen."""
    lines = np.full((len(rows), votes.shape[1]), np.nan)
    for party, places in wanted.groupby(wanted).indices.items():
        inside, who = (parties == party).to_numpy(), rows[places]
        total = votes[inside].sum(axis=0) - inside[who, None] * votes[who]
        count = observed[inside].sum(axis=0) - inside[who, None] * observed[who]
        lines[places] = total / np.where(count, count, np.nan)
    return lines


def _correlations(votes: NDArray, observed: NDArray, lines: NDArray) -> NDArray:
    """Each row's correlation with its line, over the roll calls where both are known."""
    both = observed & ~np.isnan(lines)
    left, right = (standardise(np.where(both, x, 0).T, both.T) for x in (votes, lines))
    cells = both.sum(axis=1)
    return (left * right).sum(axis=0) / np.where(cells, cells, np.nan)
