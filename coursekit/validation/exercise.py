"""What must hold for an exercise: its words fit its code, and its solution passes."""

import difflib
import re
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from coursekit.authoring.cases import Case, Group, Judged, Table
from coursekit.compare import leaves
from coursekit.course.exercise import Exercise
from coursekit.course.folder import Page
from coursekit.course.source import CourseError, blaming, line_of, read_text
from coursekit.grading.attempt import Attempt
from coursekit.grading.reference import SEED, Reference, reference_for
from coursekit.grading.verdict import Status
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.validation.task_examples import false_examples

EDITOR_COLUMNS = 75
_KEYS = "title summary hints why picture stages groups mistakes comments"


def exercise_problems(exercise: Exercise, sandbox: Sandbox) -> Iterator[CourseError]:
    """A problem that leaves nothing to check, such as a syntax error, is the last."""
    try:
        for code in exercise.folder.languages:
            _parsed = exercise.text_in(code).starter
        reference = _load_reference(exercise)
        yield from _case_problems(reference)
        yield from _mistake_problems(reference)
        for code in exercise.folder.languages:
            yield from _word_problems(reference, code)
            yield from false_examples(exercise.folder.page(code), exercise.run_solution())
        yield from _code_problems(exercise, sandbox)
    except CourseError as error:
        yield error


def require_gradable(exercise: Exercise) -> None:
    """Raises a problem that would stop a check, or let any answer pass it."""
    reference = _load_reference(exercise)
    list(_case_problems(reference))  # Those that it yields do neither.
    for problem in _mistake_problems(reference):
        if problem.path.name == "mistakes.py":
            raise problem


def _load_reference(exercise: Exercise) -> Reference:
    if exercise.is_applied:
        _require_tables(exercise)
    else:
        exercise.run_solution()
    kind = Judged if exercise.is_applied else Case
    make_groups = exercise.folder.attribute("cases", "groups")
    with blaming(exercise.folder.path / "cases.py"):
        groups = make_groups(np.random.default_rng(SEED))
        if not _is_list_of(Group, groups) or not all(_is_list_of(kind, g.cases) for g in groups):
            message = _("`groups` must return a list of `Group`, each with a list of `case(...)`.")
            if exercise.is_applied:
                message = _("`groups` must return a list of `Group`, each with a list of `Judged`.")
            raise _error(exercise, "cases.py", message, "def groups")
        return reference_for(exercise)


def _require_tables(exercise: Exercise) -> None:
    tables = exercise.tables
    if not (isinstance(tables, dict) and _is_list_of(Table, list(tables.values()))):
        message = _("`TABLES` must be a dictionary with a `Table` for each name.")
        raise _error(exercise, "tables.py", message, "TABLES")


def _is_list_of(kind: type, values: object) -> bool:
    if not isinstance(values, list | tuple):
        return False
    return len(values) > 0 and all(isinstance(value, kind) for value in values)


def _case_problems(reference: Reference) -> Iterator[CourseError]:
    exercise, ids = reference.exercise, [group.id for group in reference.groups]
    for repeated in sorted({name for name in ids if ids.count(name) > 1}):
        message = _("Two groups are called “{name}”.").format(name=repeated)
        yield _error(exercise, "cases.py", message, "def groups", repeated)
    opaque = [
        trial.case.code
        for trial in reference.trials
        if trial.expected is None or any(isinstance(leaf, dict) for leaf in leaves(trial.expected))
    ]
    if opaque:
        message = _("`{code}` must give a number, a string, or an array, list or tuple of them.")
        raise _error(exercise, "cases.py", message.format(code=opaque[0]), opaque[0])
    if exercise.has_picture:
        with blaming(exercise.folder.path / "cases.py"):
            exercise.folder.attribute("cases", "PICTURE")().case.evaluate(vars(reference.module))
    elif hasattr(exercise.module("cases"), "PICTURE"):
        yield exercise.folder.page().error(_("`{key}` is missing.").format(key="picture"))


def _mistake_problems(reference: Reference) -> Iterator[CourseError]:
    exercise = reference.exercise
    for mistake in reference.mistakes:
        name, owner = mistake.wrong.__name__, None if exercise.is_applied else reference.module
        for part in mistake.replaces.split("."):
            owner = getattr(owner, part, None)
        if exercise.is_applied and mistake.replaces not in [g.id for g in reference.groups]:
            message = _("“{name}” matches nothing in this exercise.").format(name=mistake.replaces)
            yield _error(exercise, "mistakes.py", message, mistake.replaces)
        elif not (exercise.is_applied or callable(owner)):
            message = _("There is no function `{name}` to swap.").format(name=mistake.replaces)
            yield _error(exercise, "mistakes.py", message, name)
        elif mistake.id not in exercise.text.mistakes:
            message = _("`{key}` is missing.").format(key=f"mistakes.{mistake.id}")
            yield exercise.folder.page().error(message, "[mistakes]")


def _word_problems(reference: Reference, code: str) -> Iterator[CourseError]:
    exercise = reference.exercise
    page, text, solution = exercise.folder.page(code), exercise.text_in(code), exercise.solution
    exercise.folder.get("title", str, code=code)
    if not text.task:
        yield CourseError(page.path, page.body_line, _("Write the task below the second +++."))
    groups = [group.id for group in reference.groups]
    yield from _unknown(page, "+++", page.about, _KEYS.split())
    for table, known in (
        ("groups", groups),
        ("mistakes", [mistake.id for mistake in reference.mistakes]),
        ("stages", solution.variables),
        ("comments", solution.phrases()),
    ):
        yield from _unknown(page, table, page.about.get(table, ()), known)
    for group, words in page.about.get("groups", {}).items():
        yield from _unknown(page, f"groups.{group}", words, ["name", "advice", "measured"])
    if exercise.is_applied:
        yield from _measure_problems(reference, code)
    if "hints" in page.about:
        yield from _unknown(page, "hints", filter(None, text.hint_topics), [*text.stages, *groups])


def _measure_problems(reference: Reference, code: str) -> Iterator[CourseError]:
    exercise = reference.exercise
    page, names = exercise.folder.page(code), vars(exercise.reference)
    for group in reference.groups:
        trial = next(trial for trial in reference.trials if trial.group is group)
        with blaming(exercise.folder.path / "cases.py"):
            figures = trial.expected.measure(trial.case.evaluate(names)).figures
        if not (sentence := exercise.text_in(code).groups[group.id].measured):
            message = _("`{key}` is missing.").format(key=f"groups.{group.id}.measured")
            yield page.error(message, f"groups.{group.id}")
        yield from _unknown(page, f"groups.{group.id}", re.findall(r"{(\w+)", sentence), figures)


def _unknown(
    page: Page, place: str, names: Iterable[str], known: Collection[str]
) -> Iterator[CourseError]:
    for name in names:
        if name not in known:
            message = _("“{name}” matches nothing in this exercise.").format(name=name)
            for nearest in difflib.get_close_matches(name, known, n=1):
                message += " " + _("Did you mean “{name}”?").format(name=nearest)
            yield page.error(message, place, name)


def _code_problems(exercise: Exercise, sandbox: Sandbox) -> Iterator[CourseError]:
    """They are graded as a learner's answer would be."""
    solution = exercise.solution
    verdict = Attempt.check(sandbox, exercise, solution.answer.encode(), solution.path).verdict()
    if verdict.status is not Status.PASSED:
        message = _("The solution does not pass: {verdict}").format(verdict=verdict.message)
        yield CourseError(solution.path, verdict.line or 1, message)
    starter = Attempt.check(sandbox, exercise, exercise.text.starter.encode(), solution.path)
    if all(mark.passed for mark in starter.marks()):
        message = _("The starter already passes, so there is nothing for a learner to write.")
        yield CourseError(solution.path, 1, message)
    elif starter.finish().module.fault:
        message = _("The starter fails before any case. Move calls under `if __name__ ...`.")
        call = rf"^(?!def |class |\s|#).*\b(?:{'|'.join(solution.names)})\(.*"
        yield _error(exercise, "solution.py", message, *re.findall(call, solution.source, re.M)[:1])
    lines = (line for text in exercise.starters.values() for line in text.split("\n"))
    for line in dict.fromkeys(line for line in lines if len(line) > EDITOR_COLUMNS):
        yield _too_wide(exercise, line.strip(" #\"'"))


def _too_wide(exercise: Exercise, words: str) -> CourseError:
    message = _("This line of the starter is wider than the editor's {columns} columns.")
    message = message.format(columns=EDITOR_COLUMNS)
    for page in exercise.folder.pages():
        if words in page.text and words not in exercise.solution.source:  # It is a translation.
            return page.error(message, words)
    return _error(exercise, "solution.py", message, words)


def _error(exercise: Exercise, file: str, message: str, *near: str) -> CourseError:
    path = exercise.folder.path / file
    return CourseError(path, line_of(read_text(path), *near), message)
