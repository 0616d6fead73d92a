import numpy as np
import pandas as pd
import pytest

from yeanay.topics import name_topics


def test_names_and_certainty_on_simulated_topics():
    rng = np.random.default_rng(0)
    kind = rng.integers(3, size=600)
    kind[:2] = 2
    labels = pd.Series([[["tax"], ["health"], ["farms", "food"]][k] for k in kind])
    labels.iat[0], labels.iat[1] = ["farms"], ["food"]
    noise = rng.random((600, 5))
    noise[1] = noise[0]  # the only two texts that could tell farms from food are alike
    signal = np.column_stack([3 * (kind == 0), kind == 0, kind == 2, 0 * kind, kind == 1])
    names = name_topics(pd.DataFrame(signal + noise), labels[::-1])
    assert names["name"][[0, 1]].tolist() == ["tax", "tax (2)"]
    assert {names["label"][2], names["runner_up"][2]} == {"farms", "food"}
    assert names["certainty"].tolist() == ["firm", "firm", "shared", "doubtful", "firm"]
    assert names["name"].is_unique


def test_correlation_skips_unlabelled_and_unread_texts():
    theta = pd.DataFrame({"t": [0.9, 0.6, 0.3, 0.1, 1.0, np.nan]})
    names = name_topics(theta, ["a", "a", "b", "b", None, "b"])
    expected = np.corrcoef([0.9, 0.6, 0.3, 0.1], [1, 1, 0, 0])[0, 1]
    assert names.loc["t", "correlation"] == pytest.approx(expected)
