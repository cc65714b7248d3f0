"""The palette's commands for changing course."""

from functools import partial
from pathlib import Path

from classroom.courses.library import Library
from classroom.courses.served import is_a_copy
from coursekit.course.manifest import built_in_course, uses_own_course
from coursekit.course.source import CourseError
from coursekit.i18n import _
from coursekit.text import printable
from tui.screens.host import Command, ScreenHost


def course_commands(app: ScreenHost) -> list[Command]:
    """One for each other course that this learner has opened. A room has only one course."""
    if not app.can_switch_course:
        return []
    library = Library(app.learner.home)
    in_use = library.chosen if uses_own_course() else None
    courses: dict[Path | None, tuple[str, str]] = {
        Path(known.path): (known.title, known.path)
        for known in library.known
        if not is_a_copy(Path(known.path))
    }
    courses[None] = built_in_course().title, _("The one that comes with Clasifica.")
    return [
        Command(
            printable(_("Switch course: {title}").format(title=title)),
            printable(detail),
            partial(_switch, app, library, path),
        )
        for path, (title, detail) in courses.items()
        if path != in_use
    ]


def _switch(app: ScreenHost, library: Library, path: Path | None) -> None:
    try:
        library.switch_to(path)
    except CourseError as error:
        app.warn(str(error))
    else:
        app.open(None)
