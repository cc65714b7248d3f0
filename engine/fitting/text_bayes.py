"""Multinomial naive Bayes for real texts, whose table of word counts would be nearly all zeros."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Counts, Floats
from engine.discrete_bayes import MultinomialNB

WORD = re.compile(r"\w\w+")
"""Two letters or digits, or more, as in scikit-learn's CountVectorizer."""
_TEXTS_A_STEP = 5_000


class Corpus(NamedTuple):
    vocabulary: list[str]
    words: NDArray[np.int32]
    """Every word of every text in turn, as its position in the vocabulary."""
    texts: NDArray[np.int32]
    """The number of the text that each is in."""
    size: int


def split_words(texts: Sequence[str], on_step: Callable[[], None] = lambda: None) -> Corpus:
    seen: dict[str, int] = {}
    words, lengths = [], list[int]()
    for start in range(0, len(texts), _TEXTS_A_STEP):
        on_step()
        block = [WORD.findall(text.lower()) for text in texts[start : start + _TEXTS_A_STEP]]
        lengths += map(len, block)
        numbers = [seen.setdefault(word, len(seen)) for text in block for word in text]
        words.append(np.array(numbers, np.int32))
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), lengths)
    return Corpus(list(seen), np.concatenate(words), owners, len(texts))


class TextNB:
    """Learns from the texts numbered in `rows`, which may repeat. Unmet words count for nothing."""

    def __init__(self, corpus: Corpus, rows: Counts, y: Counts) -> None:
        self.corpus, size = corpus, len(corpus.vocabulary)
        uses = (np.bincount(rows[y == k], minlength=corpus.size) for k in range(y.max() + 1))
        self.counts_: Floats = np.array(
            [np.bincount(corpus.words, n[corpus.texts], size) for n in uses]
        )
        is_met, self.log_theta_ = self.counts_.any(axis=0), np.zeros(self.counts_.shape)
        theta = MultinomialNB().estimate(self.counts_[:, is_met], np.bincount(y))
        self.log_theta_[:, is_met] = np.log(theta)

    def log_likelihood(self, rows: Counts) -> Floats:
        """Shape (n, K)."""
        _vocabulary, words, texts, size = self.corpus
        sums: Floats = np.array([np.bincount(texts, logs[words], size) for logs in self.log_theta_])
        return sums.T[rows]

    def telling_words(self, k: int, most: int) -> list[tuple[str, float]]:
        """Words that speak for class k, and how many times likelier each is than in any other."""
        leads = self.log_theta_[k] - np.delete(self.log_theta_, k, axis=0).max(axis=0)
        leads, words = leads.round(9), self.corpus.vocabulary  # So that equal leads are equal.
        tied = np.flatnonzero((leads > 0) & (leads >= np.sort(leads)[-most:].min(initial=np.inf)))
        best = sorted(tied.tolist(), key=lambda n: (-leads[n], words[n]))[:most]
        return [(words[n], float(np.exp(leads[n]))) for n in best]
