import numpy as np
import pytest
from scipy import sparse
from sklearn.decomposition import LatentDirichletAllocation

from yeanay.topics import lda


@pytest.fixture(scope="module")
def counts():
    rng = np.random.default_rng(0)
    mixtures = rng.dirichlet([0.3] * 5, 25) @ rng.dirichlet([0.1] * 80, 5)
    return sparse.csr_array(rng.multinomial(rng.integers(1, 300, 25), mixtures).astype(float))


def scikit_learn(counts, alpha, rounds):
    return LatentDirichletAllocation(
        5,
        doc_topic_prior=alpha,
        topic_word_prior=lda.SMOOTHING,
        max_iter=rounds,
        max_doc_update_iter=2000,
        mean_change_tol=1e-9,
        random_state=0,
    ).fit(counts)


@pytest.mark.parametrize("alpha", [0.01, 0.5])
def test_e_step_equals_scikit_learns(counts, alpha):
    theirs = scikit_learn(counts, alpha, 2)
    topics = lda.expected_topics(theirs.components_ - lda.SMOOTHING)
    gamma, _ = lda.assign_phrases(counts, topics, alpha, steps=2000, tol=1e-9)
    np.testing.assert_allclose(
        gamma / gamma.sum(1, keepdims=True), theirs.transform(counts), atol=1e-5
    )


def test_a_whole_round_equals_scikit_learns(counts):
    # Their rounds start each text at random; with alpha = 1 the answer does not depend on that.
    before, after = (scikit_learn(counts, 1.0, n).components_ - lda.SMOOTHING for n in (1, 2))
    _, ours = lda.assign_phrases(counts, lda.expected_topics(before), 1.0, steps=2000, tol=1e-9)
    np.testing.assert_allclose(ours, after, atol=1e-4)


def test_every_phrase_is_shared_out_once(counts):
    topics = np.random.default_rng(1).dirichlet([0.1] * 80, 5)
    gamma, expected = lda.assign_phrases(counts, topics, 0.01)
    np.testing.assert_allclose(gamma.sum(1), counts.sum(1) + 0.05)
    np.testing.assert_allclose(expected.sum(0), counts.sum(0))


def test_an_answer_does_not_depend_on_its_batch(counts, monkeypatch):
    topics = np.random.default_rng(1).dirichlet([0.5] * 80, 5)
    together = lda.assign_phrases(counts, topics, 0.01)
    monkeypatch.setattr(lda, "BATCH_CELLS", 1)
    for ours, alone in zip(together, lda.assign_phrases(counts, topics, 0.01), strict=True):
        np.testing.assert_allclose(ours, alone, atol=1e-9)
