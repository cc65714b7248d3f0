"""An answer being edited, kept in step with a file that others may also change."""

import contextlib
import threading
from pathlib import Path
from typing import NamedTuple

from classroom.learner.deletions import Deletions
from classroom.learner.files import locked, read_source, within_limit, write_atomically
from classroom.learner.reserve import Reserve
from classroom.learner.source import decode, encode, only_adds_lines
from classroom.learner.versions import Reason, keep, new_version_path
from coursekit.course.starter import Starter


class Sync(NamedTuple):
    reloaded: bool = False
    """The file had changed, and the draft now has its text."""
    kept: Path | None = None
    """Where a version was put that gave way without the learner's knowing."""


def keep_somewhere(path: Path, data: bytes, reason: Reason, reserve: Reserve) -> None:
    """Among the earlier versions, or in the reserve until there is room. Raises OSError."""
    try:
        with locked(path.parent):
            keep(path, data, reason)
    except OSError:
        if not reserve.hold(new_version_path(path, reason), data):
            raise


class Draft:
    def __init__(self, path: Path, starter: Starter, reserve: Reserve) -> None:
        self.path, self._starter, self._reserve = path, starter, reserve
        self.text = starter.text
        self._synced_text: str | None = self.text
        self._on_disk: bytes | None = None
        self._typed_here = self._was_missing = False
        self._text_in_reserve: str | None = None
        self._lock = threading.Lock()  # A hang-up saves from another thread.
        if (waiting := reserve.waiting(path)) is not None:
            self.text = self._text_in_reserve = decode(waiting)
            self._synced_text = None
            with contextlib.suppress(OSError):
                self._on_disk = self._read()
        self._deletions = Deletions(self.text)
        self._to_keep: list[bytes] = []

    @property
    def is_starter(self) -> bool:
        return self._starter.matches(self.text)

    @property
    def unsaved(self) -> bool:
        return self.text != self._synced_text

    @property
    def is_in_reserve(self) -> bool:
        """Whether text that could not be saved will outlive the app all the same."""
        return self.text == self._text_in_reserve

    @property
    def source(self) -> bytes:
        """What Python should run: the file's own bytes, unless there are newer edits."""
        return encode(self.text) if self.unsaved or self._on_disk is None else self._on_disk

    def follow_language(self) -> None:
        """A starter that nobody has touched changes with the app's language, and its release."""
        if self.is_starter:
            self.text = self._starter.text

    def reset(self) -> bool:
        """Go back to the starter, and return whether there was work to keep. Raises OSError."""
        return self.replace(self._starter.text, Reason.RESET)

    def replace(self, text: str, reason: Reason) -> bool:
        """Return whether there was work to keep. Raises OSError, and then nothing has changed."""
        with self._lock:
            has_work = self._is_work(self.source)
            if has_work:
                keep_somewhere(self.path, self.source, reason, self._reserve)
            self.text, self._deletions = text, Deletions(text)
        return has_work

    def release(self) -> None:
        """The learner is taking the saved text to another editor, and expects it to change."""
        self._typed_here = False

    def sync(self) -> Sync:
        """Save edits, or take in the file's. Raises OSError, and then the draft is as it was."""
        with self._lock:
            text = self.text
            try:
                return self._sync(text)
            except OSError:
                safe = self._synced_text if self._text_in_reserve is None else self._text_in_reserve
                if text != safe and self._reserve.hold(self.path, encode(text)):
                    self._text_in_reserve = text
                raise

    def _sync(self, text: str) -> Sync:
        unsaved, found = text != self._synced_text, self._read()
        just_vanished = found is None and self._on_disk is not None and not self._was_missing
        self._was_missing = found is None
        if just_vanished and not unsaved:
            return Sync()  # Some editors move the file away while they write the new one.
        if found is not None and not unsaved and self._text_in_reserve is None:
            return Sync() if found == self._on_disk else self._reload(found)
        self._keep_deleted(text)
        with locked(self.path.parent):
            result = self._save(text)
        self._reserve.release(self.path)
        if self._text_in_reserve is not None:
            self._text_in_reserve = None
            self._reserve.put_back()
        return result

    def _is_work(self, data: bytes) -> bool:
        return self._starter.is_work(decode(data))

    def _read(self) -> bytes | None:
        try:
            return read_source(self.path)
        except FileNotFoundError:
            return None

    def _keep_deleted(self, text: str) -> None:
        for lost in self._deletions.texts_lost(text):
            # The text as it was found is kept by `_save`, byte for byte.
            is_as_found = lost == self._synced_text and not self._typed_here
            if not is_as_found and self._is_work(encode(lost)):
                self._to_keep.append(encode(lost))
        while self._to_keep:
            keep_somewhere(self.path, self._to_keep[0], Reason.DELETED, self._reserve)
            del self._to_keep[0]

    def _reload(self, found: bytes) -> Sync:
        kept, ours = None, self._on_disk or b""
        if self._is_work(ours) and not only_adds_lines(ours, found):
            with locked(self.path.parent):
                kept = keep(self.path, ours, Reason.OVERWRITTEN)
        # The other editor may have opened the file before this text was typed.
        result = Sync(reloaded=True, kept=kept if self._typed_here else None)
        self.text = self._synced_text = decode(found)
        self._on_disk, self._typed_here, self._deletions = found, False, Deletions(self.text)
        return result

    def _save(self, text: str) -> Sync:
        data, kept = within_limit(encode(text)), None

        def keep_what_would_be_lost() -> None:
            nonlocal kept
            found = self._read()
            if found and found != data and self._is_work(found):
                if found != self._on_disk:
                    kept = keep(self.path, found, Reason.ELSEWHERE)
                elif not self._typed_here:
                    keep(self.path, found, Reason.EDITED)

        write_atomically(self.path, data, keep_what_would_be_lost)
        self._on_disk, self._synced_text = data, text
        self._typed_here, self._was_missing = not self._starter.matches(text), False
        return Sync(kept=kept)
