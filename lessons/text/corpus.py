"""Turns messages into rows of word counts."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import tomli

from coursekit.course.source import in_language
from engine.arrays import Floats

HAM, SPAM = 0, 1
_APOSTROPHES = re.compile("['’]")
_WORD = re.compile(r"[^\W_]+")


def words_of(message: str) -> list[str]:
    """In lower case and without punctuation, but still with their accents."""
    return _WORD.findall(_APOSTROPHES.sub("", unicodedata.normalize("NFKC", message).lower()))


def unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


class Corpus:
    """Labelled messages. Words that differ only in case or accents share a column."""

    def __init__(self, ham: Sequence[str], spam: Sequence[str]) -> None:
        messages = [*ham, *spam]
        spellings = {unaccented(word): word for text in messages for word in words_of(text)}
        self.vocabulary = list(spellings.values())
        self._columns = {key: column for column, key in enumerate(spellings)}
        self.X = np.array([self.counts(message) for message in messages])
        self.y = np.repeat([HAM, SPAM], [len(ham), len(spam)])

    @classmethod
    def load(cls, language: str) -> Self:
        stored = tomli.loads(Path(__file__).with_name("corpus.toml").read_text("utf-8"))
        return cls(**in_language(stored, language))

    def known(self, message: str) -> list[int]:
        """The column of each word that has one, in the message's order."""
        keys = map(unaccented, words_of(message))
        return [self._columns[key] for key in keys if key in self._columns]

    def unknown(self, message: str) -> list[str]:
        distinct = {unaccented(word): word for word in words_of(message)}
        return [word for key, word in distinct.items() if key not in self._columns]

    def counts(self, message: str) -> Floats:
        return np.bincount(self.known(message), minlength=len(self._columns)).astype(np.float64)
