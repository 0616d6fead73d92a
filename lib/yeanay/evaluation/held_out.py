"""Each vote's probability under fits that did not see it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, cast

import numpy as np
import pandas as pd

from .statistics import clustered_errors, majority_errors, summarised, vote_terms


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """What :func:`held_out_predictions` returns. Both tables are indexed by member and roll call.

    Attributes
    ----------
    votes
        For each scored vote: ``vote`` (1 or -1); its ``fold``; ``margin``, the yeas less the
        nays on its roll call in the other folds; and ``cluster``, a number that the roll calls on
        one bill share.
    probabilities
        Scored votes × models: P(yea).
    left_out
        How many votes were not scored, because no other fold held a vote of their member, or none
        on their roll call.

    Examples
    --------
    >>> import yeanay as yn
    >>> held = yn.evaluation.held_out_predictions(yn.datasets.senate_109(), {"classical": {}})
    >>> held.probabilities.shape, held.left_out
    ((62742, 1), 0)
    """

    votes: pd.DataFrame
    probabilities: pd.DataFrame
    left_out: int

    @property
    def log_likelihoods(self) -> pd.DataFrame:
        """Scored votes × models: the log probability of the vote that was cast."""
        yea = self.probabilities
        return yea.where(self.votes["vote"] > 0, 1 - yea, axis=0).apply(np.log)

    def scores(
        self,
        baseline: Hashable | None = None,
        *,
        compare: Literal["log_likelihood", "accuracy", "brier"] = "log_likelihood",
    ) -> pd.DataFrame:
        """The table of :func:`~yeanay.cross_validate`, with differences in one statistic."""
        signs = {"log_likelihood": 1, "accuracy": -1, "brier": 1}
        if compare not in signs:
            raise ValueError(f"compare must be one of {list(signs)}, not {compare!r}.")
        term = compare.replace("accuracy", "errors")
        baseline = chosen_baseline(baseline, list(self.probabilities))
        votes, margins = (self.votes[column].to_numpy() for column in ("vote", "margin"))
        members = np.asarray(cast(pd.MultiIndex, self.votes.index).codes[0])
        clusters = members, self.votes["cluster"].to_numpy()
        reference = vote_terms(votes, self.probabilities[baseline].to_numpy())[term]
        totals, differences = [], []
        for _, yea in self.probabilities.items():
            terms = vote_terms(votes, yea.to_numpy())
            paired = signs[compare] * (terms[term].to_numpy(float) - reference.to_numpy(float))
            totals.append(terms.sum())
            differences.append({"difference": paired.mean(), **clustered_errors(paired, *clusters)})
        guessing = majority_errors(votes, margins).sum()
        table = summarised(pd.DataFrame(totals).assign(majority_errors=guessing))
        table.insert(1, "left_out", self.left_out)
        return table.join(pd.DataFrame(differences)).set_axis(self.probabilities.columns)

    def __repr__(self) -> str:
        return self.scores().round(4).to_string()

    def _repr_html_(self) -> str:
        return self.scores().round(4).to_html()


def chosen_baseline(baseline: Hashable | None, labels: list[Hashable]) -> Hashable:
    if baseline is not None and baseline not in labels:
        raise ValueError(f"baseline must be one of the models {labels}, not {baseline!r}.")
    return labels[0] if baseline is None else baseline
