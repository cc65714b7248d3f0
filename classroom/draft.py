"""An answer being edited, kept in step with a file that others may also change."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from classroom.files import keep_copy, locked, read_source, within_limit, write_atomically
from exercises.i18n import language


@dataclass(frozen=True)
class Sync:
    reloaded: bool = False
    """The file had changed, and the draft now has its text."""
    kept: Path | None = None
    """Where the version that gave way was put."""


class Draft:
    def __init__(self, path: Path, starters: Mapping[str, str]) -> None:
        """`starters` is the text to begin from, in each language."""
        self.path, self._starters = path, starters
        self.text = self._synced_text = self.starter
        self._on_disk: bytes | None = None
        self._typed_here = False
        self._lock = threading.Lock()  # A hang-up saves from another thread.

    @property
    def starter(self) -> str:
        return self._starters[language()]

    @property
    def unsaved(self) -> bool:
        return self.text != self._synced_text

    @property
    def source(self) -> bytes:
        """What Python should run: the file's own bytes, unless there are newer edits."""
        return self.text.encode() if self.unsaved or self._on_disk is None else self._on_disk

    def follow_language(self) -> None:
        """A starter that nobody has touched changes language with the app."""
        if self._is_starter(self.text):
            self.text = self.starter

    def reset(self) -> Path | None:
        """Go back to the starter, and return where the old text was kept. Raises OSError."""
        kept = None
        if not self._is_starter(self.text):
            with self._lock, locked(self.path.parent):
                kept = keep_copy(self.path, self.source)
        self.text = self.starter
        return kept

    def release(self) -> None:
        """The learner is taking the saved text to another editor, so its changes replace none."""
        self._typed_here = False

    def sync(self) -> Sync:
        """Save edits, or take in the file's. Raises OSError, and then the draft is as it was."""
        with self._lock:
            found = self._read()
            if found is not None and not self.unsaved:
                return Sync() if found == self._on_disk else self._reload(found)
            with locked(self.path.parent):
                return self._save()

    def _is_starter(self, text: str) -> bool:
        return text in self._starters.values()

    def _read(self) -> bytes | None:
        try:
            return read_source(self.path)
        except FileNotFoundError:
            return None

    def _reload(self, found: bytes) -> Sync:
        kept = None
        text = _decode(found)
        # The other editor may have opened the file before this text was typed.
        if self._typed_here and self._on_disk and not _contains(text, self.text):
            with locked(self.path.parent):
                kept = keep_copy(self.path, self._on_disk)
        self.text = self._synced_text = text
        self._on_disk, self._typed_here = found, False
        return Sync(reloaded=True, kept=kept)

    def _save(self) -> Sync:
        text, found, kept = self.text, self._read(), None
        data = within_limit(text.encode())
        if found and found != data:
            theirs = _decode(found)
            unseen = found != self._on_disk and not self._is_starter(theirs)
            if unseen or ("\N{REPLACEMENT CHARACTER}" in theirs and not self._typed_here):
                kept = keep_copy(self.path, found)
        write_atomically(self.path, data)
        self._on_disk, self._synced_text = data, text
        self._typed_here = not self._is_starter(text)
        return Sync(kept=kept)


def _decode(data: bytes) -> str:
    """Bytes that are not UTF-8 show as �. The first save then keeps the original."""
    return data.decode("utf-8-sig", errors="replace")


def _contains(new: str, old: str) -> bool:
    """Whether the new text only adds to the old, so that nothing was lost."""
    remaining = iter(new)
    return all(character in remaining for character in old)
