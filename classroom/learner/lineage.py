"""Which texts each file has grown from, so that an import can tell the later of two.

Clocks on two machines cannot tell that. A text is noted when it travels, since only then can
another machine come to hold it.
"""

import contextlib
import hashlib
import json
from pathlib import Path

from classroom.learner.files import locked, write_atomically
from classroom.learner.source import lines_of

MOST_ANCESTORS = 100

Lineage = dict[str, list[str]]
"""Digests, oldest first, by path within the learner's folder."""


def read_lineage(home: Path) -> Lineage:
    """Without one, texts that differ are taken for a conflict, which loses nothing."""
    try:
        return checked(json.loads((home / "lineage.json").read_bytes()))
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def checked(lineage: Lineage) -> Lineage:
    """From outside. Raises TypeError or AttributeError if it is something else."""
    for digests in lineage.values():
        if not isinstance(digests, list) or not all(isinstance(one, str) for one in digests):
            raise TypeError(digests)
    return {name: [one[:16] for one in found[-MOST_ANCESTORS:]] for name, found in lineage.items()}


def update_lineage(home: Path, changes: Lineage) -> None:
    if changes:
        with contextlib.suppress(OSError), locked(home):
            lineage = read_lineage(home) | changes
            write_atomically(home / "lineage.json", json.dumps(lineage).encode())


def leading_to(data: bytes, ancestors: list[str]) -> list[str]:
    digest = hashlib.sha256(b"\n".join(lines_of(data))).hexdigest()[:16]
    return ancestors if ancestors[-1:] == [digest] else [*ancestors, digest][-MOST_ANCESTORS:]


def descends(one: list[str], other: list[str]) -> bool:
    """Whether the last text of one grew from the last of the other."""
    # Going back to an old text puts each among the other's ancestors.
    return other[-1] in one and (one[-1] not in other or len(one) > len(other))


def joined(ours: list[str], theirs: list[str]) -> list[str]:
    """Ours, which now has their ancestors too."""
    return [*(digest for digest in theirs if digest not in ours), *ours][-MOST_ANCESTORS:]
