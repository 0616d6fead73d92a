"""Labeled LDA as in section 2.5 of Gerrish and Blei, and plain LDA."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from .inputs import as_counts, as_texts, is_counts
from .labels import commonest_labels, label_sets, matched_labels, membership
from .lda import assign_phrases, expected_topics
from .model import Topics, check_alpha
from .phrases import Corpus


def fit_topics(
    texts: Any,
    labels: Any = None,
    *,
    n_issues: int = 74,
    rounds: int | None = None,
    alpha: float = 0.01,
    max_labels: int = 13,
    n_phrases: int = 5000,
    min_texts: int = 4,
    max_share: float = 0.15,
    stop_words: Collection[str] = (),
    seed: int = 0,
) -> Topics:
    """Fit one topic for each of the commonest labels or, with no labels, plain LDA.

    A labeled topic starts as the pooled phrase counts of the texts that bear its label. A plain
    one starts from noise, and is named by its top phrases. Rounds of
    unsupervised variational LDA on all the texts follow. The defaults are the paper's.

    Parameters
    ----------
    texts
        A Series or list of texts in any language that puts spaces between words; repeated texts
        count once. Or a documents × phrases matrix of counts, whose vocabulary is used as it is.
    labels
        The labels of each text, which may be none. Two Series are matched by index.
    n_issues
        The number of topics; fewer, if fewer labels are on two texts or more.
    rounds
        Rounds of unsupervised LDA: by default 2 with labels and 15 without. With 0, a topic
        cannot drift from its label, but keeps the phrases of labels that go with it.
    alpha
        The Dirichlet prior on issue proportions. A small one gives each text few issues.
    max_labels
        A text with more labels than this is treated as unlabelled: it is about too much.
    n_phrases
        The size of the vocabulary, which takes the most used phrases of one to five words.
    min_texts
        The fewest texts that a phrase of the vocabulary may be in.
    max_share
        The largest share of the texts that a phrase of the vocabulary may be in.
    stop_words
        No phrase starts or ends with one of these, with one of scikit-learn's English stop words,
        or with a word that is in most of the texts.
    seed
        For the start of plain LDA. Labeled LDA uses no random numbers.

    Examples
    --------
    >>> texts = ["Cut the income tax", "Raise income tax", "Pay the nurses", "Train more nurses"]
    >>> topics = fit_topics(texts, ["tax", "tax", "health", "health"], min_texts=2, max_share=0.5)
    >>> topics.transform(["Hire nurses"]).round(2).to_dict("records")
    [{'health': 0.99, 'tax': 0.01}]
    """
    check_alpha(alpha)
    rounds = (15 if labels is None else 2) if rounds is None else rounds
    if min(n_issues, n_phrases) < 2 or rounds < (labels is None):
        raise ValueError("n_issues and n_phrases must be ≥ 2, and rounds ≥ 0 (≥ 1 with no labels).")
    if is_counts(texts):
        counts, index, phrases = as_counts(texts)
        row_of = np.arange(len(index))
    else:
        series = as_texts(texts)
        row_of, distinct = pd.factorize(series, sort=True)  # sorted, so that order cannot matter
        index, corpus = series.index, Corpus(distinct.tolist())
        phrases = pd.Index(corpus.vocabulary(n_phrases, min_texts, max_share, stop_words))
        counts, _ = corpus.count(phrases.tolist())

    readable = np.flatnonzero(counts.sum(axis=1))
    counts = counts[readable]
    if labels is None:
        if n_issues > min(counts.shape) // 2:
            raise ValueError(
                f"{len(readable):,} usable texts and {len(phrases):,} phrases are too few for "
                f"{n_issues} topics. Give more texts, or lower n_issues."
            )
        topic_counts = np.random.default_rng(seed).gamma(100, 0.01, (n_issues, len(phrases)))
    else:
        sets = matched_labels(labels, index, by_index=isinstance(texts, pd.Series | pd.DataFrame))
        sets = label_sets(sets.groupby(row_of).sum().reindex(readable))  # repeats pool their labels
        sets = sets.where(sets.map(len) <= max_labels)
        issues = commonest_labels(sets, n_issues)
        topic_counts = (counts.T @ membership(sets, issues).to_numpy(dtype=float)).T

    for _ in range(rounds):  # more steps here cost time and gave no better held-out likelihood
        _, topic_counts = assign_phrases(counts, expected_topics(topic_counts), alpha, steps=20)
    table = pd.DataFrame(topic_counts, columns=phrases)
    if labels is None:
        table = table.iloc[np.argsort(-topic_counts.sum(axis=1), kind="stable")]
        top = Topics(table).top_phrases(3).map(str).agg(", ".join, axis=1)
        issues = pd.Index([f"{number}: {name}" for number, name in enumerate(top, start=1)])
    return Topics(table.set_axis(issues), alpha=alpha)
