"""Gathers a learner's work into an export, and says what it could not take."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from classroom.learner import lineage, merging, transfer
from classroom.learner.home import WORK_FOLDERS, record_path
from classroom.learner.reserve import LOSS_MARK, Held, Reserve
from classroom.learner.transfer import Export
from classroom.learner.versions import Reason, version_at
from coursekit.i18n import _, ngettext
from coursekit.text import printable, reason

_MOST_NAMED = 20
_BYTES_FOR_THE_REST = 1 << 18


def export_work(home: Path, learner: str = "", login: str = "") -> tuple[Export, list[str]]:
    """The export, and remarks on what is left out but is not work. The answers always go."""
    export, remarks = gather_work(home)
    lineage.update_lineage(home, export.ancestors)
    return replace(export, learner=learner, login=login), remarks


def gather_work(home: Path) -> tuple[Export, list[str]]:
    """The same with no name on it, and with nothing changed in the learner's folder."""
    export, held = Export({}, merging.blank_tables()), Reserve(home).read()
    remarks = _add_record(export, home, held)
    paths, hidden = {home / name for name in held.files}, []
    for path in _walk(home, export):
        if not path.name.startswith("."):
            paths.add(path)
        elif path.name.endswith(LOSS_MARK):
            export.missing.append(_lost(home, path.with_name(path.stem[1:])))
        elif path.name != ".lock" and not path.name.endswith(".saving"):
            hidden.append(_name(home, path))
    _add_files(export, home, sorted(paths, key=_importance), held)
    if hidden:
        remarks.append(_("Hidden files are left out: {names}.").format(names=_listed(hidden)))
    return export, remarks


def _add_record(export: Export, home: Path, held: Held) -> list[str]:
    path, spoilt = record_path(home), 0
    unreadable = _("Progress is missing, because {name} cannot be read: {cause}.")
    try:
        export.tables, spoilt = merging.read_record(home)
    except merging.UnreadableRecordError as error:
        export.missing.append(unreadable.format(name=path.name, cause=error))
    if held.record:
        export.tables = merging.unpack(held.record)
    elif path.exists() and not path.stat().st_size:
        export.missing.append(unreadable.format(name=path.name, cause=_("it is empty")))
    if spoilt:
        problem = ngettext(
            "{count} damaged entry of progress is missing.",
            "{count} damaged entries of progress are missing.",
            spoilt,
        )
        export.missing.append(problem.format(count=spoilt))
    if path.with_name(f".{path.name}{LOSS_MARK}").exists():
        export.missing.append(_lost(home, path))
    damaged = _("Earlier progress is missing, because its file was damaged: {name}.")
    earlier = [damaged.format(name=file.name) for file in home.glob("progress-damaged-*.db")]
    if path.exists():  # The learner was told at the time, and has begun another.
        return earlier
    export.missing += earlier
    return []


def _walk(home: Path, export: Export) -> Iterator[Path]:
    """Files, and the folders that are not entered."""

    def note(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            export.missing.append(_left_out([_name(home, Path(error.filename))], reason(error)))

    for top in WORK_FOLDERS:
        for folder, folders, files in os.walk(home / top, onerror=note):
            closed = [f for f in folders if f.startswith(".") or Path(folder, f).is_symlink()]
            folders[:] = [f for f in folders if f not in (*closed, "__pycache__")]
            yield from (Path(folder, name) for name in (*files, *closed))


def _importance(path: Path) -> tuple[int, int, Path]:
    """If not everything fits: code, passed answers, data from the smallest, other versions."""
    if version := version_at(path):
        return (1 if version.reason is Reason.PASSED else 3), 0, path
    return (0 if path.suffix == ".py" else 2), _size(path), path


def _size(path: Path) -> int:
    return path.stat().st_size if os.path.isfile(path) else 0


def _add_files(export: Export, home: Path, paths: list[Path], held: Held) -> None:
    known = lineage.read_lineage(home)
    room = transfer.MAX_BYTES - _BYTES_FOR_THE_REST - len(export.as_json())
    too_much = _("an export can have at most {size} MB and {count} files").format(
        size=transfer.MAX_BYTES >> 20, count=transfer.MAX_FILES
    )
    left_out: dict[str, list[str]] = {}
    for path in paths:
        name = _name(home, path)
        try:
            if len(export.files) == transfer.MAX_FILES or _size(path) > room:
                raise OSError(too_much)
            data = _read(path, name, held)
            ancestors = [] if version_at(path) else lineage.leading_to(data, known.get(name, []))
            size = len(json.dumps([name, name, transfer.as_text(data), ancestors], indent=4))
            if size > room:
                raise OSError(too_much)
        except OSError as error:
            left_out.setdefault(reason(error), []).append(name)
            continue
        room -= size
        export.files[name] = data
        if ancestors:
            export.ancestors[name] = ancestors
    export.missing += [_left_out(names, cause) for cause, names in left_out.items()]


def _read(path: Path, name: str, held: Held) -> bytes:
    if not transfer.can_travel(name):
        raise OSError(_("the path is too long, or is not allowed in an export"))
    if name in held.files:
        return held.data(name)
    if not path.is_file():
        raise OSError(_("not an ordinary file, nor a link to one"))
    return path.read_bytes()


def _name(home: Path, path: Path) -> str:
    return path.relative_to(home).as_posix()


def _lost(home: Path, path: Path) -> str:
    problem = _("The last changes to {name} are missing, because they could not be saved.")
    return problem.format(name=_listed([_name(home, path)]))


def _left_out(names: list[str], cause: str) -> str:
    return _("Left out ({cause}): {names}.").format(cause=cause, names=_listed(names))


def _listed(names: list[str]) -> str:
    shown = printable(", ".join(sorted(names)[:_MOST_NAMED]))
    if len(names) <= _MOST_NAMED:
        return shown
    return _("{names} and {count} more").format(names=shown, count=len(names) - _MOST_NAMED)
