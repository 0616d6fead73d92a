from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import linear_sum_assignment

import yeanay as yn

WORDS = np.array([f"q{a}{b}" for a in "abcdefghijkl" for b in "abcdefghij"])
ISSUES = ["defense", "farms", "health", "taxes"]


@pytest.fixture(scope="module")
def simulated():
    """400 texts, each drawn from one or two of four topics and labelled with those."""
    rng = np.random.default_rng(0)
    beta = rng.dirichlet([0.1] * len(WORDS), 4)
    theta = np.zeros((400, 4))
    for row in theta:
        used = rng.choice(4, rng.integers(1, 3), replace=False)
        row[used] = rng.dirichlet([3] * len(used))
    counts = rng.multinomial(80, theta @ beta)
    return SimpleNamespace(
        beta=beta,
        theta=theta,
        counts=pd.DataFrame(counts, columns=WORDS),
        texts=pd.Series([", ".join(WORDS.repeat(row)) for row in counts]),
        labels=pd.Series([[ISSUES[k] for k in np.flatnonzero(row)] for row in theta]),
    )


def distances(topics, beta):
    """Total variation between each fitted topic and each true one."""
    fitted = topics.counts.div(topics.counts.sum(axis=1), axis=0).to_numpy()
    return np.abs(fitted[:, None] - beta).sum(axis=2) / 2


def test_labeled_lda_recovers_topics_and_proportions(simulated):
    topics = yn.fit_topics(simulated.counts, simulated.labels)
    order = topics.issues.get_indexer(ISSUES)
    assert distances(topics, simulated.beta)[order, range(4)].max() < 0.1
    assert (
        np.abs(topics.transform(simulated.counts)[ISSUES] - simulated.theta).mean(axis=None) < 0.03
    )


def test_rounds_clean_the_pooled_topics(simulated):
    pooled, cleaned = (
        distances(yn.fit_topics(simulated.counts, simulated.labels, rounds=n), simulated.beta)
        for n in (0, 2)
    )
    assert (cleaned.min(axis=0) < pooled.min(axis=0) / 2).all()


def test_plain_lda_recovers_topics_and_names_them_by_phrases(simulated):
    topics = yn.fit_topics(simulated.counts, n_issues=4)
    gaps = distances(topics, simulated.beta)
    assert gaps[linear_sum_assignment(gaps)].max() < 0.1
    assert topics.issues[0] == "1: " + ", ".join(topics.top_phrases(3).iloc[0])


def test_proportions_are_recovered_from_text(simulated):
    topics = yn.fit_topics(simulated.texts, simulated.labels, max_share=1)
    assert (
        np.abs(topics.transform(simulated.texts)[ISSUES] - simulated.theta).mean(axis=None) < 0.03
    )


def test_a_topic_starts_as_pooled_counts_of_texts_with_few_labels():
    counts = np.array([[1, 0], [2, 1], [0, 4], [50, 50], [7, 7]])
    labels = [["a"], ["a", "b"], ["b", "rare"], ["a", "b", "c"], None]
    topics = yn.fit_topics(counts, labels, rounds=0, max_labels=2)
    assert topics.counts.T.to_dict("list") == {"a": [3, 1], "b": [2, 5]}


@pytest.mark.parametrize("labelled", [True, False])
def test_order_repeats_and_gaps_do_not_matter(simulated, labelled):
    table = pd.DataFrame({"text": simulated.texts, "labels": simulated.labels})
    gaps = pd.DataFrame({"text": [None, " "], "labels": [["taxes"], ["taxes"]]})
    messy = pd.concat([table, table[:50], gaps]).sample(frac=1, random_state=0)
    clean, again = (
        yn.fit_topics(t["text"], t["labels"] if labelled else None, n_issues=4).counts
        for t in (table, messy)
    )
    pd.testing.assert_frame_equal(clean, again)


def test_labels_are_matched_by_index_and_lists_by_position(simulated):
    expected = yn.fit_topics(simulated.texts, simulated.labels).counts
    backwards = simulated.labels[::-1]
    assert yn.fit_topics(simulated.texts, backwards).counts.equals(expected)
    assert yn.fit_topics(simulated.texts[::-1].tolist(), backwards).counts.equals(expected)


@pytest.mark.parametrize(
    "form", [np.array, sparse.coo_matrix, lambda t: t.astype(pd.SparseDtype(int, 0))]
)
def test_any_form_of_matrix_gives_the_same_fit(simulated, form):
    expected = yn.fit_topics(simulated.counts, simulated.labels).transform(simulated.counts)
    matrix = form(simulated.counts)
    pd.testing.assert_frame_equal(
        yn.fit_topics(matrix, simulated.labels).transform(matrix), expected
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"texts": ["tax", "farm"], "labels": None}, "Too few phrases"),
        ({"texts": [], "labels": None}, "Too few phrases"),
        ({"texts": [None, ""], "labels": None}, "Too few phrases"),
        ({"texts": [["split", "words"], ["more"]]}, "one string"),
        ({"texts": pd.DataFrame({"text": ["tax"]})}, "give one column"),
        ({"texts": -np.ones((400, 3))}, "negative"),
        ({"texts": np.full((400, 3), np.nan)}, "missing"),
        ({"texts": np.zeros((400, 3))}, "Fewer than two labels"),
        ({"labels": [["a"]]}, "as many lists"),
        ({"labels": "taxes"}, "list of labels"),
        ({"labels": pd.Series(["a"], ["elsewhere"])}, "same index"),
        ({"labels": range(400)}, "Fewer than two labels"),
        ({"labels": [list("abcdefghijklmn")] * 400}, "max_labels"),
        ({"labels": None, "n_issues": 300}, "lower n_issues"),
        ({"labels": None, "rounds": 0}, "rounds"),
        ({"n_issues": 1}, "n_issues"),
        ({"alpha": 0}, "alpha"),
        ({"stop_words": "german"}, "list of words"),
    ],
)
def test_bad_input_names_its_cause(simulated, change, message):
    with pytest.raises(ValueError, match=message):
        yn.fit_topics(**{"texts": simulated.texts, "labels": simulated.labels, **change})
