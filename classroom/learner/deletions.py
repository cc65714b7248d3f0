"""Decides which states of a text that is being typed are worth keeping."""

from classroom.learner.source import characters_lost, is_one_deletion

LEAST_CHARACTERS = 12
"""Less than this is a correction, unless it is most of the text."""


class Deletions:
    def __init__(self, text: str) -> None:
        # Against the fullest text, a loss shows even if it comes one key at a time.
        self._previous = self._fullest = text
        self._is_deleting = False

    def texts_lost(self, text: str) -> list[str]:
        """Take the next state, and return the earlier ones of which much is now gone."""
        if text == self._previous:
            return []
        is_deletion = is_one_deletion(self._previous, text)
        goes_on = self._is_deleting and is_deletion  # A held key: its start is already kept.
        earlier = [] if goes_on else dict.fromkeys([self._fullest, self._previous])
        lost = [old for old in earlier if _loses_much(old, text)]
        self._is_deleting = goes_on or (is_deletion and bool(lost))
        if lost or goes_on or len(text) >= len(self._fullest):
            self._fullest = text
        self._previous = text
        return lost


def _loses_much(old: str, new: str) -> bool:
    if is_one_deletion(new, old):  # It was only typed into, as after most keys.
        return False
    lost = characters_lost(old, new)
    return lost >= LEAST_CHARACTERS or (2 * lost > len(old) and 2 * len(new) < len(old))
