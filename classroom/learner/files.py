"""Reading and writing answer files so that no text is ever half written."""

import contextlib
import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from coursekit.i18n import _
from coursekit.sandbox.job import MAX_SOURCE_BYTES

_LOCK_POLL_SECONDS = 0.002
_WAITS_TO_REPLACE = (0.01, 0.03, 0.1, 0.3)
_OPEN_ELSEWHERE = (5, 32)  # Windows: ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION.


def read_source(path: Path) -> bytes:
    with path.open("rb") as file:
        return within_limit(file.read(MAX_SOURCE_BYTES + 1))


def read_if_there(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def within_limit(source: bytes) -> bytes:
    if len(source) > MAX_SOURCE_BYTES:
        cause = _("an answer can have at most {size} KB").format(size=MAX_SOURCE_BYTES // 1024)
        raise OSError(errno.EFBIG, cause)
    return source


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One copy of the app at a time. The lock goes with the process, however that ends."""
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    with (folder / ".lock").open("a") as file:
        if sys.platform == "win32":
            from filelock import lock_descriptor, unlock_descriptor

            lock_descriptor(file.fileno(), poll_interval=_LOCK_POLL_SECONDS)
            unlock = partial(unlock_descriptor, file.fileno())  # A close may be slow to do so.
        else:
            import fcntl  # filelock's own call, without an import that adds a tenth to `check`.

            fcntl.flock(file, fcntl.LOCK_EX)
            unlock = partial(fcntl.flock, file, fcntl.LOCK_UN)
        try:
            yield
        finally:
            unlock()


def write_atomically(
    path: Path,
    data: bytes,
    last_look: Callable[[], None] = lambda: None,
    *,
    durably: bool = True,
    scratch_name: str = "",
) -> None:
    """Call with the folder locked. `last_look` runs after the slow part, just before the rename.

    Libraries for this (boltons, for one) flush and rename in one step, with no place for that look.
    Each write reuses the scratch file that a kill left, so files whose names are always new must
    share a `scratch_name`. What need not survive a power cut is not written `durably`, and so
    never waits for the disk.
    """
    target = path.resolve()  # A link stays a link.
    scratch = target.with_name(f".{scratch_name or target.name}.saving")
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            if durably:
                os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(target, scratch)
        _replace(scratch, target, last_look)
    finally:
        scratch.unlink(missing_ok=True)


def _replace(scratch: Path, target: Path, last_look: Callable[[], None]) -> None:
    """Windows refuses while either is open, as it is for a moment to `watch` or a virus scanner."""
    for wait in (*_WAITS_TO_REPLACE, None):
        last_look()
        try:
            scratch.replace(target)
            return
        except PermissionError as error:
            if wait is None or getattr(error, "winerror", None) not in _OPEN_ELSEWHERE:
                raise
            time.sleep(wait)
