"""Notices saves, whether an editor rewrites a file or renames a new one over it."""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path

_POLL_SECONDS = 0.1

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    try:
        found = path.stat()
    except OSError:
        return None  # Some editors remove the file for a moment.
    return found.st_ino, found.st_mtime_ns, found.st_size


class Watcher:
    """Polls, because file events do not cross NFS or reach WSL from a Windows editor."""

    def __init__(self, paths: Mapping[str, Path]) -> None:
        self._paths = paths
        self._reported = {key: _stamp(path) for key, path in paths.items()}

    def saves(self) -> Iterator[str]:
        """The key of each file that changes, once it has stopped changing."""
        previous = dict(self._reported)
        while True:
            time.sleep(_POLL_SECONDS)
            for key, path in self._paths.items():
                stamp = _stamp(path)
                if stamp and stamp == previous[key] != self._reported[key]:
                    self._reported[key] = stamp
                    yield key
                previous[key] = stamp
