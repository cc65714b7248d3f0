"""The text that a learner begins from, and the one rule for whether a file is still that."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from coursekit.i18n import LANGUAGES, language


@dataclass(frozen=True)
class Starter:
    text_in: Callable[[str], str]
    """Given a language. Making one takes time, and mostly one language is enough."""
    released: frozenset[str] = frozenset()
    """The fingerprints of the starters of earlier releases."""

    @property
    def text(self) -> str:
        return self.text_in(language())

    def matches(self, text: str) -> bool:
        """Whether it is a starter of any language or release, white space aside."""
        mark = fingerprint(text)
        return mark in self.released or mark in self._present_fingerprints()

    def is_work(self, text: str) -> bool:
        return bool(text.strip()) and not self.matches(text)

    def is_outdated(self, text: str) -> bool:
        mark = fingerprint(text)
        return mark in self.released and mark not in self._present_fingerprints()

    def _present_fingerprints(self) -> Iterator[str]:
        return (fingerprint(self.text_in(code)) for code in (language(), *LANGUAGES))


@lru_cache(maxsize=8)  # Each save asks about the starters, and twice about the text.
def fingerprint(text: str) -> str:
    visible = "".join(text.replace("\ufeff", "").split())
    return hashlib.sha256(visible.encode(errors="replace")).hexdigest()[:16]
