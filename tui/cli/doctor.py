"""`clasifica doctor`: whether this machine suits the course, and a workshop."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from coursekit.grading.attempt import Attempt
from coursekit.grading.verdict import Mark, Status
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable, reason
from tui.render import ascii

_COLUMNS, _ROWS = 80, 24


def doctor(home: Path, sandbox: Sandbox, seats: int) -> int:
    sections = {
        _("For the course"): [*_terminal(), _storage(home), _grader(home, sandbox)],
        _("For hosting a workshop"): _hosting(seats),
    }
    for title, marks in sections.items():
        print(title, *(f"  {mark.glyph} {printable(mark.name)}" for mark in marks), sep="\n")
    return int(any(mark.passed is False for marks in sections.values() for mark in marks))


def confinement_problem() -> str | None:
    from coursekit.sandbox.confinement import why_unavailable

    if (cause := why_unavailable()) is None:
        return None
    problem = _(
        "Learners' code cannot be confined here ({cause}). That needs Linux 5.13 or newer, with "
        "Landlock turned on and libseccomp installed."
    )
    return problem.format(cause=cause)


def _hosting(seats: int) -> list[Mark]:
    if sys.platform != "linux":  # Nothing is wrong with a machine that is only for learning.
        return [Mark(_("Hosting needs Linux. This machine can join a workshop."), None)]
    if problem := confinement_problem():
        return [Mark(problem, False)]
    return [Mark(_("Confinement: Landlock and seccomp work."), True), _room_for(seats)]


def _terminal() -> Iterator[Mark]:
    from rich.console import Console

    if not sys.stdout.isatty():
        yield Mark(_("Terminal: not checked, because the output goes elsewhere."), None)
        return
    width, height = os.get_terminal_size()
    size = _("Terminal: {width}x{height}. The course is made for 80x24 or more.")
    yield Mark(size.format(width=width, height=height), width >= _COLUMNS and height >= _ROWS)
    console = Console()
    colours = {"truecolor": "16M", "256": "256", "standard": "16"}.get(console.color_system or "")
    kind = _("TERM={name}. Colours: {colours}. Characters: {characters}.").format(
        name=os.environ.get("TERM", ""),
        colours=0 if console.no_color else colours or 0,
        characters="ASCII" if ascii.is_enabled() else "Unicode",
    )
    yield Mark(kind, not console.is_dumb_terminal)
    if not ascii.is_enabled():
        yield Mark(_("If this is not a curve of dots, use --ascii:") + " ⣀⡤⠤⠒⠒⠉⠉", None)


def _storage(home: Path) -> Mark:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home, buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        problem = _("Work cannot be saved in {folder}: {cause}.")
        return Mark(problem.format(folder=home, cause=reason(error)), False)
    return Mark(_("Work is saved in {folder}").format(folder=home), True)


def _grader(home: Path, sandbox: Sandbox) -> Mark:
    source = (
        b"import numpy, sklearn\nprint(f'numpy {numpy.__version__}, sklearn {sklearn.__version__}')"
    )
    verdict = Attempt.run(sandbox, source, home / "trial.py").verdict()
    if verdict.status is not Status.PASSED:
        return Mark(verdict.summary, False)
    return Mark(_("Code runs, with {versions}.").format(versions=verdict.output.strip()), True)


def _room_for(seats: int) -> Mark:
    from classroom.workshop.capacity import seats_by_resource

    limit, most = min(seats_by_resource().items(), key=lambda pair: pair[1])
    estimate = _("Seats: {seats} wanted, and room for about {most}. The limit: {limit}.")
    return Mark(estimate.format(seats=seats, most=most, limit=limit), seats <= most)
