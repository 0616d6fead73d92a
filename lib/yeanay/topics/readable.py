"""Which texts can topics fitted to English read?

A large vocabulary finds a phrase in almost anything: "die" in German, or "reading" in "Third
Reading". So a text must be English, and must say something beyond the stage of its vote.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .phrases import Corpus
from .word_lists import ENGLISH, FOREIGN, PROCEDURE

# With fewer distinct words, a vocabulary misses most of a text even in its own language.
BROAD_VOCABULARY = 2000
# The share of a text's letters that must lie in familiar words. English titles are rarely below.
FAMILIAR_SHARE = 0.2


def readable(texts: Corpus, counts: sparse.csr_array, phrases: Sequence[str]) -> NDArray:
    """Whether each text can be read, given its counts of the vocabulary's phrases."""
    vocabulary = Corpus(phrases)
    if len(vocabulary.words) < BROAD_VOCABULARY or _english_lead(vocabulary).sum() <= 0:
        return counts.sum(axis=1) > 0
    formal = ENGLISH | PROCEDURE
    substantive = _total(vocabulary, lambda word: word not in formal) > 0
    familiar = formal.union(vocabulary.words) - FOREIGN
    familiar_letters = _total(texts, lambda word: len(word) * (word in familiar))
    return (
        (counts @ substantive > 0)
        & (_english_lead(texts) >= 0)
        & (familiar_letters >= FAMILIAR_SHARE * _total(texts, len))
    )


def _english_lead(texts: Corpus) -> NDArray:
    """For each text: the words that mark it as English, less those that mark it as not."""
    english = _total(texts, lambda word: word in ENGLISH)
    return english - _total(texts, lambda word: word in FOREIGN or not word.isascii())


def _total(texts: Corpus, value: Callable[[str], int]) -> NDArray:
    """For each text: the sum of a value over its words. A lone letter, as in "H.R.", is none."""
    values = np.array([value(word) if len(word) > 1 else 0 for word in texts.words], dtype=float)
    return np.bincount(texts.text_at, values[texts.word_at], texts.n_texts)
