"""The file that carries a learner's work between machines: JSON, in ASCII."""

import json
import re
import sqlite3
import sys
from dataclasses import dataclass, field
from pathlib import PurePath, PurePosixPath

from classroom.learner import lineage, merging, versions
from classroom.learner.home import WORK_FOLDERS
from classroom.learner.schema import MIGRATIONS
from coursekit.i18n import _
from coursekit.text import printable

# A colon names a stream inside another file, a last dot or space is dropped, and NUL is a device.
_NO_NAME_ON_WINDOWS = re.compile(r'[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.I)
FORMAT = 2
MAX_BYTES = 64 << 20
MAX_FILES = 10_000
LONGEST_PATH_BYTES = 200
LONGEST_NAME = 100


class TransferError(Exception):
    """Said to the person as it stands."""


@dataclass
class Export:
    files: dict[str, bytes]
    tables: merging.Tables
    ancestors: lineage.Lineage = field(default_factory=dict)
    learner: str = ""
    """Their name in a room, or the one that they gave. Nothing vouches for it."""
    login: str = ""
    """The account that exported it at home, which many people may have in common."""
    missing: list[str] = field(default_factory=list)
    """Sentences on the work that it should hold and does not."""

    def as_json(self) -> str:
        work = {
            "clasifica_export": FORMAT,
            "learner": self.learner,
            "login": self.login,
            "missing": self.missing,
            "files": {name: as_text(data) for name, data in self.files.items()},
            "ancestors": self.ancestors,
            **merging.pack(self.tables),
        }
        return json.dumps(work, indent=1) + "\n"


def as_text(data: bytes) -> str:
    """A file that is not UTF-8 comes back byte for byte."""
    return data.decode(errors="surrogateescape")


def read_export(data: bytes) -> Export:
    """Of any format so far. Raises TransferError unless all of it is as it should be."""
    if len(data) > MAX_BYTES:
        raise TransferError(_("an export can have at most {size} MB.").format(size=MAX_BYTES >> 20))
    if not data.strip(b"\xef\xbb\xbf\xff\xfe\0 \r\n"):  # PowerShell writes a mark even so.
        raise TransferError(_("the file is empty, so the export did not succeed. Make it again."))
    try:
        export = _parse(data)
    except json.JSONDecodeError as error:
        problem = _("it is not a whole export: its JSON breaks at line {line}.")
        raise TransferError(problem.format(line=error.lineno)) from error
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
        sqlite3.Error,
    ) as error:
        raise TransferError(_("it is not a Clasifica export, or it is damaged.")) from error
    for name in export.files:
        if not can_travel(name) or any(str(f) in export.files for f in PurePosixPath(name).parents):
            problem = _("it names {name}, which is not a place for an answer.")
            raise TransferError(problem.format(name=ascii(name[:80])))
    return export


def _parse(data: bytes) -> Export:
    work = json.loads(data)  # Given bytes, it also reads the UTF-16 that PowerShell writes.
    if work["clasifica_export"] > FORMAT or work["record_format"] > len(MIGRATIONS):
        raise TransferError(_("it was exported by a newer Clasifica. Upgrade to import it."))
    if len(work["files"]) > MAX_FILES:
        raise TransferError(_("an export can have at most {count} files.").format(count=MAX_FILES))
    return Export(
        {name: text.encode(errors="surrogateescape") for name, text in work["files"].items()},
        merging.unpack(work),
        lineage.checked(work.get("ancestors", {})),
        _one_line(work.get("learner", ""))[:LONGEST_NAME],
        _one_line(work.get("login", ""))[:LONGEST_NAME],
        [_one_line(sentence) for sentence in work.get("missing", [])],
    )


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def can_travel(name: str) -> bool:
    """Whether a path within a learner's folder is one that an import may write to."""
    *folders, file = parts = name.split("/")
    return (
        name.isprintable()
        and len(name.encode()) <= LONGEST_PATH_BYTES
        and list(PurePath(name).parts) == parts
        and parts[0] in WORK_FOLDERS
        and not any(part.startswith(".") for part in parts)
        # These would take the place of an answer, or of a folder of the app's.
        and not any(folder.endswith(".py") for folder in folders)
        and file not in (*WORK_FOLDERS, versions.FOLDER)
        and not (sys.platform == "win32" and any(map(_NO_NAME_ON_WINDOWS.search, parts)))
    )
