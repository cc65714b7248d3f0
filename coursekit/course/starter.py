"""The text that a learner begins from, and the one rule for whether a file is still that."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

from coursekit.i18n import language


@dataclass(frozen=True)
class Starter:
    texts: Mapping[str, str]
    """By language."""
    released: frozenset[str] = frozenset()
    """The fingerprints of the starters of earlier releases."""

    @property
    def text(self) -> str:
        return self.texts[language()]

    def matches(self, text: str) -> bool:
        """Whether it is a starter of any language or release, white space aside."""
        return fingerprint(text) in {*map(fingerprint, self.texts.values()), *self.released}

    def is_work(self, text: str) -> bool:
        return bool(text.strip()) and not self.matches(text)

    def is_outdated(self, text: str) -> bool:
        return fingerprint(text) in self.released - set(map(fingerprint, self.texts.values()))


def fingerprint(text: str) -> str:
    visible = "".join(text.replace("\ufeff", "").split())
    return hashlib.sha256(visible.encode(errors="replace")).hexdigest()[:16]
