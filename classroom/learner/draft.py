"""An answer being edited, kept in step with a file that others may also change."""

import contextlib
import io
import re
import threading
import tokenize
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from classroom.learner.files import keep_copy, locked, read_source, within_limit, write_atomically
from coursekit.i18n import language

# Bytes that could not be decoded, and what the editor takes for the end of a line.
_ALTERED_BY_EDITING = re.compile("[\ufffd\v\f\x1c-\x1e\x85\u2028\u2029]")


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
        self._typed_here = self._was_missing = False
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
        return _encode(self.text) if self.unsaved or self._on_disk is None else self._on_disk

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
            just_vanished = found is None and self._on_disk is not None and not self._was_missing
            self._was_missing = found is None
            if just_vanished and not self.unsaved:
                return Sync()  # Some editors move the file away while they write the new one.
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
        text, kept = self.text, None
        data = within_limit(_encode(text))

        def keep_what_would_be_lost() -> None:
            nonlocal kept
            found = self._read()
            if found and found != data:
                theirs = _decode(found)
                unseen = found != self._on_disk and not self._is_starter(theirs)
                if unseen or (_ALTERED_BY_EDITING.search(theirs) and not self._typed_here):
                    kept = keep_copy(self.path, found)

        write_atomically(self.path, data, keep_what_would_be_lost)
        self._on_disk, self._synced_text = data, text
        self._typed_here, self._was_missing = not self._is_starter(text), False
        return Sync(kept=kept)


def _encoding(source: bytes) -> str:
    """As Python reads it: UTF-8, unless the file declares another."""
    # A comment can name a codec, such as base64 or UTF-16, in which no source can be written.
    with contextlib.suppress(SyntaxError, LookupError, UnicodeError):
        declared = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
        if b"# coding".decode(declared) == "# coding":
            return declared
    return "utf-8"


def _decode(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace")


def _encode(text: str) -> bytes:
    return text.encode(_encoding(text.encode()), errors="backslashreplace")


def _contains(new: str, old: str) -> bool:
    """Whether the new text only adds lines to the old, so that nothing was lost."""
    remaining = iter(new.splitlines())
    return all(line in remaining for line in old.splitlines())
