import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer

from yeanay.topics.phrases import Corpus


def vocabulary(texts, size=100, min_texts=1, max_share=1.0, stop_words=()):
    return Corpus(texts).vocabulary(size, min_texts, max_share, stop_words)


def test_vocabulary_and_counts_equal_scikit_learns():
    rng = np.random.default_rng(0)
    words = [a + b for a in "xyz" for b in "abcd"]
    texts = [" ".join(rng.choice(words, rng.integers(0, 9))) for _ in range(900)]
    theirs = CountVectorizer(ngram_range=(1, 5), min_df=2, max_df=0.3)
    expected = theirs.fit_transform(texts).toarray()
    phrases = vocabulary(texts, 10_000, 2, 0.3)
    assert phrases == theirs.get_feature_names_out().tolist()
    assert np.array_equal(Corpus(texts).count(phrases)[0].toarray(), expected)


def test_a_stop_word_may_stand_only_inside_a_phrase():
    assert vocabulary(["The Secretary of Defense"]) == [
        "defense",
        "secretary",
        "secretary of defense",
    ]
    assert vocabulary(["alpha beta, gamma"], stop_words=["Alpha"]) == ["beta", "gamma"]


def test_phrases_have_at_most_five_words():
    assert max(len(p.split()) for p in vocabulary(["aa bb cc dd ee ff gg"])) == 5


@pytest.mark.parametrize(
    "text", ["coast. Guard", "coast, guard", "coast 12 guard", "coast - guard"]
)
def test_no_phrase_crosses_punctuation_or_a_number(text):
    assert vocabulary([text]) == ["coast", "guard"]


def test_no_phrase_crosses_from_one_text_to_the_next():
    assert vocabulary(["coast", "guard"]) == ["coast", "guard"]


@pytest.mark.parametrize("text", ["COAST\nGUARD", "Coast-Guard", "Coast Guard's", "coast\xa0guard"])
def test_spelling_that_does_not_matter(text):
    assert Corpus([text]).count(["coast guard"])[0].toarray().tolist() == [[1]]


def test_a_word_in_most_texts_is_a_stop_word_in_any_language():
    texts = ["der Einsatz der Marine", "der Haushalt", "der Einsatz", "der Wald", "der Zoll"]
    assert vocabulary(texts, max_share=0.4) == [
        *("einsatz", "einsatz der marine", "haushalt", "marine", "wald", "zoll")
    ]


def test_words_with_marks_stay_whole():
    assert vocabulary(["शिक्षा, A\u0308nderung, Налог"]) == ["änderung", "налог", "शिक्षा"]


def test_one_long_text_does_not_choose_the_vocabulary():
    long = "aa, bb, cc, dd, " * 50
    assert vocabulary([long, long + "ee", "tax, farm"], size=2) == ["farm", "tax"]


def test_known_share_counts_each_word_once():
    counts, shares = Corpus(["the income tax rate", "1999"]).count(["income tax", "tax", "Tax"])
    assert counts.toarray().tolist() == [[1, 1, 0], [0, 0, 0]]
    assert shares.tolist() == [0.5, 0]
