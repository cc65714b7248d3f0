"""What each command does. Each imports only what it needs, to start quickly."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from classroom.courses.loading import opening_problem
from classroom.learner.files import read_source
from classroom.learner.home import answer_path
from classroom.learner.learner import Learner
from classroom.learner.watch import Watcher
from coursekit.course.contents import Item, Kind, course, find_item
from coursekit.course.exercise import all_exercises
from coursekit.course.manifest import built_in_course, current_course, nearest_id, uses_own_course
from coursekit.grading.verdict import Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable, reason
from tui.render.wording import kind_name, lesson_name, verdict_text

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
    from tui.app.course_app import ClasificaApp
    from tui.app.run import run_in_terminal

    ask_language = not (start or asked_language or learner.language)
    if asked_language and not learner.language:
        learner.choose_language(asked_language)
    app = ClasificaApp(learner, sandbox, start, ask_language=ask_language, notice=notice)
    return run_in_terminal(app)


def list_course(learner: Learner, *, as_json: bool) -> int:
    done = learner.done()
    with contextlib.suppress(OSError):  # The contents can be listed without the files.
        for exercise_id in all_exercises():
            learner.answer_file(exercise_id)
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


def check(
    learner: Learner, sandbox: Sandbox, typed: str, file: str | None, *, as_json: bool, traces: bool
) -> int:
    item = _exercise(typed)
    verdict = _grade(learner, sandbox, item.id, _answer_to(learner, item.id, file), traces=traces)
    print(_as_json(item.name, verdict) if as_json else verdict_text(verdict))
    return 0 if verdict.status is Status.PASSED else 1


def watch(learner: Learner, sandbox: Sandbox, typed: str | None, file: str | None) -> int:
    exercise_id = _exercise(typed).id if typed else None
    watched = [exercise_id] if exercise_id else list(all_exercises())
    paths = {id: _answer_to(learner, id, file) for id in watched}
    watcher = Watcher(paths)

    def report(id: str) -> None:
        verdict = _grade(learner, sandbox, id, paths[id])
        print(f"\n── {id}  {time.strftime('%H:%M:%S')} ──\n{verdict_text(verdict)}", flush=True)

    with contextlib.suppress(KeyboardInterrupt):
        sandbox.warm_up()
        where = paths[exercise_id] if exercise_id else learner.home / "answers"
        notice = _("Watching {path}. Save to be graded; ctrl+c stops.").format(path=where)
        print(printable(notice), flush=True)
        if exercise_id:
            report(exercise_id)
        for id in watcher.saves():
            try:
                report(id)
            except UsageError as error:
                print("clasifica:", error, file=sys.stderr, flush=True)
    return 0


def _answer_to(learner: Learner, exercise_id: str, file: str | None) -> Path:
    return learner.answer_file(exercise_id) if file is None else Path(file)


def _grade(
    learner: Learner, sandbox: Sandbox, exercise_id: str, path: Path, *, traces: bool = False
) -> Verdict:
    from coursekit.grading.attempt import Attempt

    try:
        source = read_source(path)
    except OSError as error:
        problem = _("cannot read {path}: {cause}.")
        raise UsageError(problem.format(path=path, cause=reason(error))) from error
    sandbox.warm_up(source.decode(errors="replace"))  # Its libraries load while ours do.
    if broken := opening_problem(course()[exercise_id]):
        raise broken
    attempt = Attempt.check(sandbox, all_exercises()[exercise_id], source, path)
    report = None
    if (verdict := attempt.verdict()).status is not Status.PASSED:
        from coursekit.tutor.tutor import Tutor

        tutor = Tutor(attempt)
        verdict, report = tutor.look(), tutor.report
    learner.record_verdict(exercise_id, verdict, source)
    if traces:
        from tui.cli.trace import trace_text

        print(trace_text(attempt, report), end="\n\n")
    elif attempt.reached_breakpoint:
        advice = _("Your code reached breakpoint(). To see its variables there, use check --trace.")
        print(advice, file=sys.stderr)
    return verdict


def _exercise(typed: str) -> Item:
    if (item := named_item(typed, all_exercises() or course())).kind is not Kind.EXERCISE:
        raise UsageError(
            _("{id} is not an exercise. Try: clasifica open {id}").format(id=item.name)
        )
    return item


def named_item(typed: str, likely_ids: Iterable[str]) -> Item:
    if item := find_item(typed):
        return item
    if typed in built_in_course().own:
        problem = _("“{title}” leaves out {id}. To reach it, add: --course built-in")
        raise UsageError(problem.format(title=current_course().title, id=typed))
    nearest = nearest_id(typed, (course()[id].name for id in likely_ids))
    problem = _("there is no “{typed}”. Did you mean {nearest}? See: clasifica list")
    raise UsageError(problem.format(typed=typed, nearest=nearest))


def _as_json(exercise_id: str, verdict: Verdict) -> str:
    report = {
        "exercise": exercise_id,
        "status": verdict.status,
        "message": verdict.message,
        "line": verdict.line,
        "lines": [line.number for line in verdict.lines],
        "mistakes": [{"id": found.id, "message": found.message} for found in verdict.mistakes],
    }
    return json.dumps(report, indent=2)
