"""Names for unnamed topics, from the labels of the texts that use them."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .labels import commonest_labels, matched_labels, membership

CANDIDATES, RESAMPLES = 150, 100


def name_topics(theta: pd.DataFrame, labels: Any, *, seed: int = 0) -> pd.DataFrame:
    """Name each topic for the label that its proportions follow most closely.

    The candidates are the 150 commonest labels. A text with J labels has weight 1/J, since one
    with many says little about each.

    Parameters
    ----------
    theta
        Texts × topics.
    labels
        The labels of each text. A Series is matched by index, and may lack some texts.
    seed
        For the bootstrap.

    Returns
    -------
    pandas.DataFrame
        For each topic: ``label``; a unique ``name``, which adds "(2)" to a label's second-best
        topic; the ``correlation`` of topic and label; the ``runner_up`` label; ``stability``, the
        share of bootstrap resamples of the texts in which the label wins; and ``certainty``. That
        is "doubtful" if the correlation is under 0.3, or else "firm" if the stability is 0.9 or
        more, or else "shared", since another label fits about as well.

    Examples
    --------
    >>> theta = pd.DataFrame({"a": [0.9, 0.8, 0.1, 0.2], "b": [0.1, 0.2, 0.9, 0.8]})
    >>> name_topics(theta, ["tax", "tax", "health", "health"])["name"].tolist()
    ['tax', 'health']
    """
    sets = matched_labels(labels, theta.index)
    usable = (sets.map(len) > 0).to_numpy() & theta.notna().all(axis=1).to_numpy()
    sets, shares = sets[usable], theta.to_numpy()[usable]
    weights = 1 / sets.map(len).to_numpy()
    candidates = commonest_labels(sets, CANDIDATES, weights)
    held = membership(sets, candidates).to_numpy(dtype=float)

    correlations = _correlations(shares, held, weights)
    best, second = np.argsort(-correlations, axis=1, kind="stable")[:, :2].T
    resamples = np.random.default_rng(seed).exponential(size=(RESAMPLES, len(sets)))
    winners = [_correlations(shares, held, weights * draw).argmax(axis=1) for draw in resamples]
    table = pd.DataFrame({"label": candidates[best]}, theta.columns).assign(
        correlation=correlations.max(axis=1),
        runner_up=candidates[second],
        stability=np.mean(np.equal(winners, best), axis=0),
    )
    place = table.groupby("label")["correlation"].rank(method="first", ascending=False)
    table.insert(0, "name", table["label"] + place.map(lambda n: f" ({n:.0f})" if n > 1 else ""))
    grades = [table["correlation"] < 0.3, table["stability"] >= 0.9]
    return table.assign(certainty=np.select(grades, ["doubtful", "firm"], "shared"))


def _correlations(left: NDArray, right: NDArray, weights: NDArray) -> NDArray:
    """Weighted correlations between the columns of two matrices; 0 for a constant column."""
    root = np.sqrt(weights)[:, None]
    left, right = (root * (m - weights @ m / weights.sum()) for m in (left, right))
    scale = np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))
    return left.T @ right / (scale + 1e-9)
