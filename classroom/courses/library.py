"""The courses that someone has opened, and the one that they are taking.

This is kept apart from their record, so that importing work can never choose code to run.
"""

import contextlib
import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

from classroom.courses.loading import switch_course
from classroom.learner.files import write_atomically
from coursekit.course.manifest import Manifest, read_manifest
from coursekit.course.source import CourseError, blaming
from coursekit.i18n import _


@dataclass(frozen=True)
class KnownCourse:
    path: str
    id: str
    title: str


class Library:
    def __init__(self, home: Path) -> None:
        self._home = home
        self.known: list[KnownCourse] = []
        self.chosen: Path | None = None
        """None is the built-in course."""
        with contextlib.suppress(OSError, ValueError, TypeError, KeyError):  # Then none is known.
            stored = json.loads((home / "courses.json").read_bytes())
            self.known = [
                KnownCourse(str(c["path"]), str(c["id"]), str(c["title"])) for c in stored["known"]
            ]
            self.chosen = Path(stored["chosen"]) if stored["chosen"] else None

    def knows(self, path: Path, course_id: str) -> bool:
        """Another course at the same path is new, and so is the same ID from somewhere else."""
        return any((known.path, known.id) == (str(path), course_id) for known in self.known)

    def add(self, path: Path, manifest: Manifest) -> None:
        if (course := KnownCourse(str(path), manifest.id, manifest.title)) not in self.known:
            self.known = [*(known for known in self.known if known.path != course.path), course]
            self._save()

    def choose(self, path: Path | None) -> None:
        if path != self.chosen:
            self.chosen = path
            self._save()

    def switch_to(self, path: Path | None) -> None:
        """Take up a known course, or the built-in one. Raises CourseError and changes nothing."""
        manifest = self.read(path) if path else None
        if path and manifest and not self.knows(path, manifest.id):
            raise CourseError(path, 0, _("Another course is there now. Open it with --course."))
        switch_course(manifest)
        self.choose(path)

    def read(self, path: Path) -> Manifest:
        """Runs none of the course's Python. Raises CourseError."""
        return read_manifest(self.root_of(path))

    def root_of(self, path: Path) -> Path:
        """A zip is unpacked when it is new or has changed. The copy outlasts the zip."""
        from classroom.courses import packing  # The built-in course starts without zipfile.

        with blaming(path):
            unpacked = self._home / "courses" / f"{zlib.crc32(bytes(path)):08x}"
            if path.is_dir():
                return packing.find_root(path)
            if path.is_file():
                stamp = unpacked / f".{path.stat().st_size}-{path.stat().st_mtime_ns}"
                if not stamp.exists():
                    packing.unzip(path, unpacked)
                    stamp.touch()
            elif not unpacked.is_dir():
                raise CourseError(path, 0, _("There is no such folder or zip."))
            try:
                return packing.find_root(unpacked)
            except CourseError as error:
                raise CourseError(path, 0, error.message) from None

    def _save(self) -> None:
        """If it cannot be saved, the course still opens, and has to be named again next time."""
        stored = {"chosen": str(self.chosen or ""), "known": list(map(asdict, self.known))}
        with contextlib.suppress(OSError):
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._home / "courses.json", json.dumps(stored, indent=1).encode())
