"""A room keeps a copy of its course, out of reach of learners' code and of later edits."""

import shutil
from pathlib import Path

from coursekit.course.manifest import MANIFEST, Manifest, read_manifest


def copy_in(room_folder: Path) -> Path:
    return room_folder / "served-course"


def is_a_copy(root: Path) -> bool:
    return root == copy_in(root.parent)


def served_course(room_folder: Path) -> Manifest | None:
    """None is the built-in course."""
    root = copy_in(room_folder)
    return read_manifest(root) if (root / MANIFEST).exists() else None


def serve_course(room_folder: Path, manifest: Manifest) -> None:
    """Only the room's one server may call this."""
    from classroom.courses import packing

    root = copy_in(room_folder)
    if manifest.is_built_in:
        if root.exists():
            shutil.rmtree(root)
    elif manifest.root != root:
        packing.copy(manifest.root, root)
