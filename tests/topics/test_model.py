from itertools import product

import numpy as np
import pandas as pd
import pytest

from yeanay.topics import Topics, UnknownTextWarning, model

COUNTS = pd.DataFrame({"income tax": [9, 0], "tax": [20, 0], "nurses": [0, 9]}, ["Tax", "Health"])
TOPICS = Topics(COUNTS)


def test_theta_is_the_posterior_mean():
    theta = TOPICS.transform(pd.Series(["An income tax on nurses"], ["bill"]))
    np.testing.assert_allclose(theta.loc["bill"], [2.01 / 3.02, 1.01 / 3.02])
    assert theta.columns.tolist() == ["Tax", "Health"]


def test_unknown_texts_are_nan_and_reported_once():
    texts = pd.Series(["tax", "Steuer", None, "Steuer", "Pflege"], list("abcde"))
    with pytest.warns(UnknownTextWarning, match=r"3 of 5 texts \(first: \['b', 'd', 'e'\]") as seen:
        theta = TOPICS.transform(texts)
    assert [warning.filename for warning in seen] == [__file__]
    assert theta.isna().sum(axis=1).tolist() == [0, 2, 2, 2, 2]


@pytest.mark.parametrize("texts", [[None], [np.nan, " "], [], pd.Series([np.nan])])
def test_missing_texts_are_nan_without_a_warning(texts):
    theta = TOPICS.transform(texts)
    assert theta.shape == (len(texts), 2)
    assert theta.isna().all(axis=None)


def test_repeated_texts_are_read_once(monkeypatch):
    read, corpus = [], model.Corpus
    monkeypatch.setattr(model, "Corpus", lambda texts: read.append(texts) or corpus(texts))
    theta = TOPICS.transform(pd.Series(["tax", "nurses", "tax"], [7, 7, 8]))
    assert read == [["tax", "nurses"]]
    assert theta.idxmax(axis=1).to_list() == ["Tax", "Health", "Tax"]
    assert theta.index.tolist() == [7, 7, 8]


def test_coverage_and_counts():
    texts = ["An income tax cut", "Steuer", None]
    expected = pd.DataFrame({"known_phrases": [2, 0, 0], "known_share": [0.5, 0, np.nan]})
    pd.testing.assert_frame_equal(TOPICS.coverage(texts), expected)
    assert TOPICS.count_phrases(texts).toarray().tolist() == [[1, 1, 0], [0, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("size", [0, 3000])
def test_topics_in_another_language_read_it(size):
    filler = ["".join(letters) for letters in product("bcdfghjklmnpqrs", repeat=3)][:size]
    phrases = ["steuer", "einsatz der bundeswehr", *filler]
    german = Topics(pd.DataFrame(np.eye(2, len(phrases)), ["Tax", "Army"], phrases))
    assert german.transform("Für die Erhöhung der Steuer").idxmax(axis=1).tolist() == ["Tax"]


def test_a_small_vocabulary_reads_a_text_of_which_it_knows_little():
    topics = Topics(COUNTS.rename(columns={"income tax": "rate of tax"}))
    assert topics.transform("Repeals burdensome estate tax provisions").notna().all(axis=None)


def test_a_table_of_counts_is_matched_by_phrase():
    table = pd.DataFrame({"nurses": [1], "other": [5], "tax": [1], "income tax": [1]})
    assert TOPICS.transform(table).equals(TOPICS.transform("An income tax on nurses"))
    with pytest.raises(ValueError, match="a column for each phrase"):
        TOPICS.transform(np.ones((1, 2)))


def test_unnamed_phrases_cannot_read_text():
    with pytest.raises(ValueError, match="give counts"):
        Topics(pd.DataFrame(np.eye(2))).transform(["tax"])


def test_top_phrases():
    assert TOPICS.top_phrases(2).loc["Tax"].tolist() == ["tax", "income tax"]


def test_topics_cannot_be_changed_from_outside():
    counts = TOPICS.counts
    counts.iloc[0, 0] = 1000
    assert TOPICS.counts.iloc[0, 0] == 9


def test_labels_stay_text_in_a_notebook():
    html = Topics(COUNTS.rename({"Tax": "<b>Tax</b>"}))._repr_html_()
    assert "&lt;b&gt;Tax" in html
    assert "<b>" not in html
