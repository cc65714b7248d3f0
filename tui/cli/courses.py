"""Which course a command uses, and the commands that make and check one."""

import os
import sys
import textwrap
from pathlib import Path

from classroom.courses.library import Library
from classroom.courses.loading import switch_course
from classroom.courses.served import copy_in
from coursekit.course.manifest import (
    BUILT_IN,
    MANIFEST,
    Manifest,
    built_in_course,
    inspect_manifest,
)
from coursekit.course.source import CourseError
from coursekit.i18n import _, ngettext
from coursekit.sandbox.client import Sandbox
from coursekit.text import command_line, printable
from tui.cli.commands import UsageError

BUILT_IN_NAME = "built-in"


def path_of(typed: str) -> Path:
    if typed == BUILT_IN_NAME and not os.path.exists(typed):
        return BUILT_IN
    if not typed.strip():  # As from an unset variable. It must not mean the working folder.
        raise UsageError(_("name the course's folder or zip."))
    path = Path(os.path.realpath(os.path.expanduser(typed)))
    return path.parent if path.name == MANIFEST else path


def open_named(library: Library, path: Path) -> Manifest:
    """Use a course that the command names. Raises CourseError."""
    manifest = built_in_course() if path == BUILT_IN else library.read(path)
    switch_course(manifest)
    introduce(library, path, manifest)
    return manifest


def choose_course(library: Library, typed: str | None) -> str:
    """Use the course named, or else the one remembered. Returns why not, if that is broken."""
    if typed is not None:
        path = path_of(typed)
        library.choose(None if open_named(library, path).is_built_in else path)
    elif library.chosen:
        try:
            library.switch_to(library.chosen)
        except CourseError as error:
            # It stays chosen: its drive may be back tomorrow.
            notice = _(
                "Your course cannot be opened, so this is the built-in one. Your work is kept. "
                "{problem} To stay here: clasifica --course built-in"
            )
            print("clasifica:", notice := notice.format(problem=error), file=sys.stderr)
            return notice
    return ""


def choose_room_course(library: Library, room_folder: Path, typed: str | None) -> None:
    """The course named, or else the room's. What the instructor takes at home has no say."""
    if typed is not None:
        open_named(library, path_of(typed))
    elif (root := copy_in(room_folder)).exists():
        open_named(library, root)


def introduce(library: Library, path: Path, manifest: Manifest) -> None:
    """Say once that a course can hold code. Nothing of its Python has run yet.

    With no terminal there is nobody to ask. Naming the course is then the consent, as naming a
    script is to `python`.
    """
    if not manifest.is_built_in and not library.knows(path, manifest.id):
        notice = _(
            "“{title}” ({path}) is new to you. A course can hold Python code, which runs with "
            "your permissions, so use only one whose author you trust."
        )
        notice = printable(notice.format(title=manifest.title, path=path))
        print(textwrap.fill(notice, 79) if os.isatty(2) else notice, file=sys.stderr)
        if os.isatty(0) and os.isatty(2):
            print(
                _("Press enter to go on, or ctrl+c to stop."), end=" ", file=sys.stderr, flush=True
            )
            answer = sys.stdin.readline()
            if not answer or answer.strip().lower().startswith(("n", "q")):
                raise KeyboardInterrupt
    if not manifest.is_built_in:
        library.add(path, manifest)


def new(library: Library, typed: str) -> int:
    from classroom.courses.template import write_course

    path = path_of(typed)
    if path.exists() and (not path.is_dir() or any(path.glob("[!.]*"))):
        raise UsageError(
            _("{path} is already there. Name a new or empty folder.").format(path=typed)
        )
    written = write_course(path)
    library.add(path, library.read(path))
    lines = [_("Your course has these files:"), *(f"  {Path(typed, file)}" for file in written)]
    lines += [_("Check it, and try it:")]
    lines += [f"  clasifica {words} {command_line(typed)}" for words in ("validate", "--course")]
    print(printable("\n".join(lines)))
    return 0


def validate(library: Library, sandbox: Sandbox, typed: str) -> int:
    from tui.validation.course import course_problems

    path = root = path_of(typed)
    if not path.exists():
        raise UsageError(f"{typed}: " + _("There is no such folder or zip."))
    try:
        root = library.root_of(path)
        manifest, problems = inspect_manifest(root)
    except CourseError as error:
        problems = [error]
    else:
        introduce(library, path, manifest)
        problems += course_problems(manifest, sandbox)
    inside = root if path.is_file() else path  # A zip stands for its root.
    for problem in problems:
        file = problem.path
        if file.is_relative_to(inside) and path != BUILT_IN:
            file = Path(typed.removesuffix(MANIFEST), file.relative_to(inside))
        print(CourseError(file, problem.line or 1, " ".join(problem.message.split())))
    count = len(problems)
    summary = ngettext("{count} problem.", "{count} problems.", count).format(count=count)
    print(summary if problems else _("No problems found."))
    return 1 if problems else 0
