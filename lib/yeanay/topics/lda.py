"""Variational inference for latent Dirichlet allocation, on arrays."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import digamma

SMOOTHING = 0.01  # the Dirichlet prior on each topic: no phrase is impossible
BATCH_CELLS = 400_000  # texts × phrases × topics at a time, to stay in the processor's cache


def expected_topics(topic_counts: NDArray) -> NDArray:
    """Topics × phrases: exp E[log β] under the Dirichlet posterior that these counts give."""
    posterior = topic_counts + SMOOTHING
    return np.exp(digamma(posterior) - digamma(posterior.sum(axis=1, keepdims=True)))


def assign_phrases(
    counts: sparse.csr_array, topics: NDArray, alpha: float, steps: int = 100, tol: float = 1e-3
) -> tuple[NDArray, NDArray]:
    """The E-step: share out every phrase of every text among the topics.

    Returns γ (texts × topics), the parameters of each text's Dirichlet posterior, and the
    expected counts (topics × phrases). Texts of like length go together, and each stops on its
    own, so that its answer does not depend on its company.
    """
    n_topics = len(topics)
    by_phrase = np.ascontiguousarray((topics / topics.max(axis=0)).T)
    gamma = np.full((counts.shape[0], n_topics), float(alpha))
    ratios = counts.astype(float)
    lengths = np.diff(counts.indptr)
    waiting = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    while waiting.size:
        width = lengths[waiting[0]]
        rows, waiting = np.split(waiting, [max(1, BATCH_CELLS // (width * n_topics))])
        real = np.arange(width) < lengths[rows, None]
        cells = np.where(real, counts.indptr[rows, None] + np.arange(width), 0)
        beta, seen = by_phrase[counts.indices[cells]], counts.data[cells] * real
        gamma[rows] = _settle(seen, beta, alpha, steps, tol)
        ratios.data[cells[real]] = _ratios(seen, beta, _weights(gamma[rows], alpha))[real]
    return gamma, ((ratios.T @ _weights(gamma, alpha)) * by_phrase).T


def _weights(gamma: NDArray, alpha: float) -> NDArray:
    """exp E[log θ], up to each text's constant."""
    logs = np.full(gamma.shape, digamma(alpha))
    used = gamma > alpha  # few are, and digamma is dear
    logs[used] = digamma(gamma[used])
    return np.exp(logs - logs.max(axis=1, keepdims=True))


def _ratios(seen: NDArray, beta: NDArray, weights: NDArray) -> NDArray:
    """Each count over its phrase's total weight, which makes the phrase's shares sum to one."""
    return seen / ((beta @ weights[:, :, None])[:, :, 0] + 1e-200)


def _settle(seen: NDArray, beta: NDArray, alpha: float, steps: int, tol: float) -> NDArray:
    gamma = np.full((len(seen), beta.shape[2]), alpha + 1.0)
    rows, moving = np.arange(len(seen)), np.ones(len(seen), dtype=bool)
    for _ in range(steps):
        old = gamma[rows]
        weights = _weights(old, alpha)
        new = alpha + weights * (_ratios(seen, beta, weights)[:, None, :] @ beta)[:, 0]
        gamma[rows[moving]] = new[moving]
        moving &= np.abs(new - old).sum(axis=1) >= tol * new.shape[1]
        if not moving.any():
            break
        if moving.sum() < 0.7 * len(rows):  # dropping settled texts costs a copy
            rows, seen, beta, moving = rows[moving], seen[moving], beta[moving], moving[moving]
    return gamma
