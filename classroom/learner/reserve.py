"""Space set aside in a learner's folder, for work that a full disk refuses.

The file is written over in place. Freeing its space is the last resort, since whatever filled the
disk may take that too.
"""

import contextlib
import errno
import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from classroom.learner.files import locked, read_if_there, write_atomically
from classroom.learner.home import record_path
from classroom.learner.versions import Reason, keep
from coursekit.sandbox.job import MAX_SOURCE_BYTES

RESERVE_BYTES = 320 << 10
LOSS_MARK = ".unsaved"


@dataclass
class Held:
    files: dict[str, str] = field(default_factory=dict)
    """Text, by path within the learner's folder."""
    replaces: dict[str, str] = field(default_factory=dict)
    """The digest of what each path held at the time."""
    record: dict[str, Any] | None = None

    def data(self, name: str) -> bytes:
        return self.files[name].encode(errors="surrogateescape")


class Reserve:
    """Nothing here raises: it is what is left to try when saving has failed."""

    def __init__(self, home: Path) -> None:
        self._home, self._path = home, home / ".reserve"

    def set_aside(self) -> None:
        """Take the space. Of a disk that is nearly full, leave half for saving as usual."""
        with contextlib.suppress(OSError):
            if self._path.exists() and self._path.stat().st_size >= RESERVE_BYTES:
                return
            with locked(self._home), self._path.open("ab") as file:
                size = file.tell()
                wanted = min(RESERVE_BYTES, (size + shutil.disk_usage(self._home).free) // 2)
                # Random, since a file system that compresses would set nothing aside for zeros.
                file.write(os.urandom(max(0, wanted - size)))

    def read(self) -> Held:
        try:
            return Held(**json.loads(zlib.decompress(self._path.read_bytes())))
        except (OSError, zlib.error):
            return Held()

    def waiting(self, path: Path) -> bytes | None:
        held, name = self.read(), self._name(path)
        return held.data(name) if name in held.files else None

    def hold(self, path: Path, data: bytes) -> bool:
        """Returns whether the text is safe."""
        try:
            with self._changing() as held:
                held.files[self._name(path)] = data.decode(errors="surrogateescape")
                held.replaces[self._name(path)] = _digest(path)
        except OSError:
            self._mark_loss(path)
            return False
        return True

    def hold_record(self, record: dict[str, Any]) -> None:
        try:
            with self._changing() as held:
                held.record = record
        except OSError:
            self._mark_loss(record_path(self._home))

    def release(self, path: Path) -> None:
        """The file, or the record, has been saved in its own place."""
        name, is_record = self._name(path), path == record_path(self._home)
        with contextlib.suppress(OSError):
            _loss_mark(path).unlink(missing_ok=True)
            held = self.read()
            if name in held.files or (is_record and held.record):
                with self._changing() as held:
                    held.files.pop(name, None)
                    held.replaces.pop(name, None)
                    if is_record:
                        held.record = None

    def put_back(self) -> None:
        """Move the files to their own places, as far as there is room now."""
        held = self.read()
        for name in held.files:
            path, data = self._home / name, held.data(name)
            with contextlib.suppress(OSError):
                with locked(path.parent):
                    _put_back(path, data, held.replaces[name])
                self.release(path)

    def _name(self, path: Path) -> str:
        return path.relative_to(self._home).as_posix()

    @contextlib.contextmanager
    def _changing(self) -> Iterator[Held]:
        with locked(self._home):
            held = self.read()
            before = asdict(held)
            yield held
            if asdict(held) != before:
                self._write(zlib.compress(json.dumps(asdict(held)).encode()))

    def _write(self, data: bytes) -> None:
        self._path.touch()
        try:
            self._write_over(data)
        except OSError as error:
            # A file system that copies on write, such as Btrfs or APFS, needs free space even so.
            half = self._path.stat().st_size // 2
            if error.errno not in (errno.ENOSPC, errno.EDQUOT) or len(data) > half:
                raise
            os.truncate(self._path, half)
            self._write_over(data)

    def _write_over(self, data: bytes) -> None:
        with self._path.open("r+b") as file:
            # What does not fit must fail before any of the old content is written over.
            size = file.seek(0, os.SEEK_END)
            file.write(data[size:])
            file.seek(0)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def _mark_loss(self, path: Path) -> None:
        """An empty file needs no space, and lets an export say what it lacks."""
        with contextlib.suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            _loss_mark(path).touch()


def _put_back(path: Path, data: bytes, expected: str) -> None:
    old = read_if_there(path) or b""
    if old == data:
        return
    if _digest(path) != expected or max(len(old), len(data)) > MAX_SOURCE_BYTES:
        keep(path, data, Reason.OVERWRITTEN)  # The file is newer, or one is too large to open.
        return
    if old:
        keep(path, old, Reason.EDITED)
    write_atomically(path, data)


def _loss_mark(path: Path) -> Path:
    return path.with_name(f".{path.name}{LOSS_MARK}")


def _digest(path: Path) -> str:
    return hashlib.sha256(read_if_there(path) or b"").hexdigest()
