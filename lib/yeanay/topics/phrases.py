"""Texts as bags of phrases: choose a vocabulary, and count it.

A phrase is known by a 64-bit hash of its words, so that millions of them are a few arrays. That
is many times quicker than ``CountVectorizer``, which builds a string for each.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

MAX_WORDS = 5
# Python's \w leaves out combining marks, without which Indic and Arabic words fall apart.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
# A word, or else a number or punctuation mark (found as ""), which no phrase may cross.
_TOKEN = re.compile(rf"([^\W\d_]+(?:[{_MARKS}]+[^\W\d_]*)*)(?:['’]s\b)?|\d[^\W_]*|^-$|[^-'’]")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Corpus:
    """Texts as one stream of lower-case words, with "" wherever a phrase must end."""

    def __init__(self, texts: Sequence[str]) -> None:
        # Texts repeat themselves, so split them at spaces and parse each distinct piece just once.
        split = [f"{text} .".split() for text in texts]
        piece_at, pieces = pd.factorize(np.fromiter(chain(*split), dtype=object))
        parsed = [_TOKEN.findall(unicodedata.normalize("NFKC", piece).lower()) for piece in pieces]
        word_ids, self.words = pd.factorize(np.fromiter(chain(*parsed), dtype=object))
        sizes = np.array([len(words) for words in parsed], dtype=int)
        repeats = sizes[piece_at]
        shifts = np.repeat(sizes.cumsum()[piece_at] - repeats.cumsum(), repeats)
        self.word_at = word_ids[np.arange(len(shifts)) + shifts]
        self.n_texts = len(texts)
        self.text_at = np.arange(len(texts)).repeat([len(text) for text in split]).repeat(repeats)
        self.is_word = (self.words != "")[self.word_at]

    def runs(self) -> Iterator[tuple[int, NDArray, NDArray]]:
        """For each length: where each unbroken run of that many words starts, and its hash."""
        hash_at = pd.util.hash_array(self.words)[self.word_at]
        starts = np.flatnonzero(self.is_word)
        hashes = hash_at[starts]
        for length in range(1, MAX_WORDS + 1):
            yield length, starts, hashes
            goes_on = self.is_word[starts + length]
            starts = starts[goes_on]
            hashes = hashes[goes_on] * _MIXER + hash_at[starts + length]

    def tally(self, starts: NDArray, columns: NDArray, width: int) -> sparse.csr_array:
        """Texts × ``width``: one count in each of ``columns``, in the text at each start."""
        rows = self.text_at[starts]
        cells = (np.ones(len(starts)), (rows.astype(np.int32), columns.astype(np.int32)))
        return sparse.csr_array(cells, shape=(self.n_texts, width))

    def vocabulary(
        self, size: int, min_texts: int, max_share: float, stop_words: Collection[str]
    ) -> list[str]:
        """The ``size`` most used phrases that are neither too rare nor too common, in order."""
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        if isinstance(stop_words, str):
            raise ValueError("stop_words must be a list of words, not one string.")
        listed = ENGLISH_STOP_WORDS.union(map(str.lower, stop_words))
        present = self.tally(np.arange(len(self.word_at)), self.word_at, len(self.words)) > 0
        # A word in most texts is a stop word in any language, and so is a lone letter.
        stops = present.sum(axis=0) > max(0.5, max_share) * self.n_texts
        stops[[word in listed or (len(word) < 2 and word.isascii()) for word in self.words]] = True
        stop_at = stops[self.word_at]
        # Each text has one say, however long, or a few omnibus bills would choose the vocabulary.
        say = 1 / np.bincount(self.text_at)
        found: list[tuple[float, str]] = []
        for length, starts, hashes in self.runs():
            proper = ~(stop_at[starts] | stop_at[starts + length - 1])
            starts = starts[proper]
            columns, distinct = pd.factorize(hashes[proper])
            present = self.tally(starts, columns, len(distinct)) > 0
            n_texts, use = present.sum(axis=0), (say @ present).round(10)
            example = np.empty(len(distinct), dtype=int)
            example[columns] = starts
            kept = (n_texts >= min_texts) & (n_texts <= max_share * self.n_texts)
            words = self.words[self.word_at[example[kept, None] + np.arange(length)]]
            found += zip(-use[kept], map(" ".join, words), strict=True)
        if len(found) < 2:
            raise ValueError(
                f"Too few phrases are in at least {min_texts} of these {self.n_texts} distinct "
                f"texts and at most {max_share:.0%} of them. Give more texts, with spaces between "
                "their words, or lower min_texts and raise max_share."
            )
        return sorted(phrase for _, phrase in sorted(found)[:size])

    def count(self, phrases: Sequence[str]) -> tuple[sparse.csr_array, NDArray]:
        """Texts × phrases counts, and the share of each text's words that lie in some phrase."""
        known = Corpus(phrases)
        known_lengths = np.bincount(known.text_at) - 1
        counts = sparse.csr_array((self.n_texts, len(phrases)))
        covered = np.zeros(len(self.word_at))
        for (length, starts, hashes), (_, known_starts, known_hashes) in zip(
            self.runs(), known.runs(), strict=True
        ):
            owners = known.text_at[known_starts]
            whole = known_lengths[owners] == length
            distinct, first = np.unique(known_hashes[whole], return_index=True)
            match = pd.Index(distinct).get_indexer(pd.Index(hashes))
            starts = starts[match >= 0]
            counts += self.tally(starts, owners[whole][first][match[match >= 0]], len(phrases))
            covered[starts[:, None] + np.arange(length)] = 1
        n_words = np.bincount(self.text_at, self.is_word)
        return counts, np.bincount(self.text_at, covered) / np.maximum(n_words, 1)
