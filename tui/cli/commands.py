"""What each command does. Each imports only what it needs, to start quickly."""

import contextlib
import importlib
import json
import os
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import TYPE_CHECKING, cast

from classroom.learner.home import answer_path
from classroom.learner.learner import Learner
from coursekit.course.contents import Item, Kind, course, find_item
from coursekit.course.manifest import built_in_course, current_course, nearest_id, uses_own_course
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable
from tui.render.wording import kind_name, lesson_name

if TYPE_CHECKING:
    from tui.app.course_app import Start


class UsageError(Exception):
    def __str__(self) -> str:
        return printable(super().__str__()).replace("\n", " ")


def has_terminal() -> bool:
    # Textual reads standard input and draws on standard error.
    return all(map(os.isatty, (0, 1, 2))) and os.environ.get("TERM") != "dumb"


def require_terminal() -> None:
    if not has_terminal():
        raise UsageError(_("the course needs a terminal (over SSH, use ssh -t)."))


def open_course(
    learner: Learner, sandbox: Sandbox, typed: str | None, asked_language: str | None, notice: str
) -> int:
    start = learner.place if typed is None else named_item(typed, course())
    return open_app(learner, sandbox, start, asked_language, notice)


def open_app(
    learner: Learner, sandbox: Sandbox, start: "Start", asked_language: str | None, notice: str = ""
) -> int:
    require_terminal()
    _import_asyncio_without_tls()
    from tui.app.course_app import ClasificaApp
    from tui.app.run import run_in_terminal

    ask_language = not (start or asked_language or learner.language)
    if asked_language and not learner.language:
        learner.choose_language(asked_language)
    app = ClasificaApp(learner, sandbox, start, ask_language=ask_language, notice=notice)
    return run_in_terminal(app)


def _import_asyncio_without_tls() -> None:
    """The app opens no connection, and loading OpenSSL's TLS takes 5 ms."""
    if "ssl" not in sys.modules:
        sys.modules["ssl"] = cast(ModuleType, None)  # Python's way to say that it is missing.
        importlib.import_module("asyncio")
        del sys.modules["ssl"]


def list_course(learner: Learner, *, as_json: bool) -> int:
    done = learner.done()
    with contextlib.suppress(OSError):  # The contents can be listed without the files.
        for item in course().values():
            if item.kind is Kind.EXERCISE:
                learner.answer_file(item.id)
    entries = [
        {"id": item.name, "kind": item.kind, "title": item.title, "done": item.id in done}
        | ({"optional": True} if item.is_optional else {})
        | ({"path": str(answer_path(learner.home, item.id))} if item.kind is Kind.EXERCISE else {})
        for item in course().values()
    ]
    if as_json:
        print(json.dumps(entries, indent=2))
        return 0
    width = max(len(item.name) for item in course().values())
    if uses_own_course():
        print(printable(current_course().title), end="\n\n")
    for item in course().values():
        if item.kind is Kind.LESSON:
            numbered = f"{item.lesson.number}. {item.title}"
            print(printable(lesson_name(item.lesson) if item.is_optional else numbered))
        mark = "✓" if item.id in done else "○"
        print(printable(f"  {mark} {item.name:{width}}  {kind_name(item.kind):11}  {item.title}"))
    print()
    count, total = learner.progress()
    print(_("{done} of {total} done.").format(done=count, total=total))
    print(_("Your answers are in {folder}").format(folder=learner.home / "answers"))
    return 0


def named_item(typed: str, likely_ids: Iterable[str]) -> Item:
    if item := find_item(typed):
        return item
    if typed in built_in_course().own:
        problem = _("“{title}” leaves out {id}. To reach it, add: --course built-in")
        raise UsageError(problem.format(title=current_course().title, id=typed))
    nearest = nearest_id(typed, (course()[id].name for id in likely_ids))
    problem = _("there is no “{typed}”. Did you mean {nearest}? See: clasifica list")
    raise UsageError(problem.format(typed=typed, nearest=nearest))
