"""The commands that grade an answer: `check` and `watch`."""

import contextlib
import json
import sys
import time
from pathlib import Path

from classroom.courses.loading import opening_problem
from classroom.learner.files import read_source
from classroom.learner.learner import Learner
from classroom.learner.watch import Watcher
from coursekit.course.contents import Item, Kind, course
from coursekit.course.exercise import all_exercises
from coursekit.grading.verdict import Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable, reason
from tui.cli.commands import UsageError, named_item
from tui.render.wording import verdict_text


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
