"""Fitted topics, which turn a text into issue proportions."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from .inputs import as_counts, as_texts, is_counts
from .lda import assign_phrases, expected_topics
from .phrases import Corpus
from .readable import readable


class UnknownTextWarning(UserWarning):
    """The topics cannot read some texts, so their issues are NaN.

    >>> import warnings
    >>> with warnings.catch_warnings(action="error", category=UnknownTextWarning):
    ...     Topics(pd.DataFrame({"tax": [1]})).transform(["Steuer"])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    yeanay.topics.model.UnknownTextWarning: No known phrase in 1 of 1 texts...
    """


class Topics:
    """Named topics over a vocabulary of phrases, as :func:`~yeanay.fit_topics` returns them.

    Parameters
    ----------
    counts
        Issues × phrases: how often each topic was expected to use each phrase. To keep a fit,
        store its :attr:`counts` with pandas and give them back here.
    alpha
        The Dirichlet prior on a text's issue proportions.

    Examples
    --------
    >>> counts = pd.DataFrame({"income tax": [9, 0], "nurses": [0, 9]}, ["Taxation", "Health"])
    >>> Topics(counts).transform(["Cuts the income tax of nurses."]).round(2).to_dict("records")
    [{'Taxation': 0.5, 'Health': 0.5}]
    """

    def __init__(self, counts: pd.DataFrame, *, alpha: float = 0.01) -> None:
        check_alpha(alpha)
        matrix, issues, phrases = as_counts(counts)
        self._counts = pd.DataFrame(matrix.toarray(), issues, phrases)
        self._counts = self._counts.rename_axis(index="issue", columns="phrase")
        self._alpha = alpha

    @property
    def counts(self) -> pd.DataFrame:
        """Issues × phrases: expected counts. A row over its sum is the topic β."""
        return self._counts.copy(deep=False)

    @property
    def issues(self) -> pd.Index:
        """The names of the topics."""
        return self._counts.index.copy()

    @property
    def phrases(self) -> pd.Index:
        """The vocabulary."""
        return self._counts.columns.copy()

    def top_phrases(self, n: int = 8) -> pd.DataFrame:
        """Issues × ranks: each topic's ``n`` commonest phrases."""
        if n < 1:
            raise ValueError(f"n must be 1 or more, not {n}.")
        order = np.argsort(-self._counts.to_numpy(), axis=1, kind="stable")[:, :n]
        ranks = pd.RangeIndex(1, order.shape[1] + 1, name="rank")
        return pd.DataFrame(self.phrases.to_numpy()[order], self.issues, ranks)

    def transform(self, texts: Any) -> pd.DataFrame:
        """Texts × issues: the posterior mean θ of each text. Rows sum to one.

        ``texts`` is a Series, whose index is kept, a list, or a matrix of phrase counts. A missing
        text gets a row of NaN. So does one that the topics cannot read (see :meth:`coverage`), with
        a :class:`UnknownTextWarning`. The ideal point model makes no adjustment on such a row.
        """
        counts, _, row_of, index = self._read(texts)
        gamma, _ = assign_phrases(counts, expected_topics(self._counts.to_numpy()), self._alpha)
        known = counts.sum(axis=1) > 0
        theta = pd.DataFrame(gamma / gamma.sum(axis=1, keepdims=True), columns=self.issues)
        unknown = index[np.isin(row_of, np.flatnonzero(~known))]
        if len(unknown):
            warnings.warn(
                f"No known phrase in {len(unknown):,} of {len(index):,} texts (first: "
                f"{unknown[:3].tolist()}), so their issues are NaN. Words of procedure, and those "
                "of another language, do not count. See .coverage(texts); give the bills' own "
                "titles, or fit your own topics with fit_topics.",
                UnknownTextWarning,
                stacklevel=2,
            )
        return theta[known].reindex(row_of).set_axis(index)

    def coverage(self, texts: Any) -> pd.DataFrame:
        """How much of each text the topics can read. It never warns.

        ``known_phrases`` counts the vocabulary's phrases in the text, and ``known_share`` is the
        share of its words that lie within one (NaN if the text is missing). The issue coder
        knows about half of a bill summary, so distrust a corpus whose mean is under 0.2.

        Topics with a broad English vocabulary, like the coder's, know nothing of a text in another
        language, or of one that gives only procedure, like "Third Reading": both columns are 0.
        """
        counts, shares, row_of, index = self._read(texts)
        table = pd.DataFrame({"known_phrases": counts.sum(axis=1), "known_share": shares})
        table = table.reindex(row_of).set_axis(index).fillna({"known_phrases": 0})
        return table.astype({"known_phrases": int})

    def count_phrases(self, texts: Any) -> sparse.csr_array:
        """Texts × :attr:`phrases`: the bags of phrases, as a sparse matrix for other models."""
        counts, _, row_of, _ = self._read(texts, screen=False)
        return sparse.vstack([counts, sparse.csr_array((1, counts.shape[1]))], "csr")[row_of]

    def _read(
        self, texts: Any, screen: bool = True
    ) -> tuple[sparse.csr_array, Any, NDArray, pd.Index]:
        """Each distinct text's counts and known share; each text's row or -1; the texts' index."""
        if is_counts(texts):
            counts, index, phrases = as_counts(texts)
            if not isinstance(texts, pd.DataFrame) and len(phrases) == len(self.phrases):
                phrases = self.phrases
            if not self.phrases.isin(phrases).all():
                raise ValueError("The counts need a column for each phrase in .phrases.")
            counts = counts[:, phrases.get_indexer(self.phrases)]
            return counts, np.nan, np.arange(len(index)), index
        if self.phrases.inferred_type != "string":
            raise ValueError("These topics were fitted to unnamed phrases; give counts, not texts.")
        texts = as_texts(texts)
        row_of, distinct = pd.factorize(texts)
        corpus, vocabulary = Corpus(distinct.tolist()), self.phrases.tolist()
        counts, shares = corpus.count(vocabulary)
        if screen:
            kept = readable(corpus, counts, vocabulary)
            counts, shares = sparse.diags_array(kept, dtype=float) @ counts, shares * kept
        return counts, shares, row_of, texts.index

    def __repr__(self) -> str:
        return f"<Topics: {len(self.issues):,} issues over {len(self.phrases):,} phrases>"

    def _repr_html_(self) -> str:
        top = self.top_phrases(6).map(str).agg(", ".join, axis=1).to_frame("top phrases")
        return f"<p>{repr(self)[1:-1]}</p>{top.to_html(max_rows=10)}"


def check_alpha(alpha: float) -> None:
    """Refuse a Dirichlet parameter that is none."""
    if not 0 < alpha < np.inf:
        raise ValueError(f"alpha must be a positive number, not {alpha}.")
