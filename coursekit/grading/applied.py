"""The words of a verdict on an applied exercise: what was measured, and what was needed."""

from dataclasses import replace

from coursekit.authoring.cases import Mistake
from coursekit.authoring.judging import Measure
from coursekit.compare import Mismatch
from coursekit.course.exercise import Exercise
from coursekit.grading import describe
from coursekit.grading.failure import Failure
from coursekit.grading.pasting import as_python
from coursekit.grading.reference import Reference, Trial
from coursekit.grading.verdict import Example, NamedMistake, Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.case import Case, plain
from coursekit.sandbox.job import Outcome
from coursekit.sandbox.table import Table
from coursekit.text import printable


def passing(reference: Reference, outcome: Outcome) -> Verdict:
    """With what the first case of each group measured."""
    sentences: dict[str, str] = {}
    for trial, result in zip(reference.trials, outcome.cases, strict=True):
        measure = trial.expected.measure(result.value)
        sentences.setdefault(trial.group.id, measured(reference.exercise, trial, measure))
    heading = _("Correct: your code meets every goal.")
    return Verdict(Status.PASSED, "\n• ".join([heading, *sentences.values()]))


def falling_short(reference: Reference, failure: Failure) -> Verdict:
    """For an answer that gave a value."""
    trial, value = failure.shown.trial, failure.shown.result.value
    assert failure.mismatch
    if failure.mismatch is not Mismatch.VALUE:
        formed = replace(trial, expected=plain(trial.expected.like))
        return Verdict(Status.FAILED, describe.mismatch_message(failure.mismatch, formed, value))
    text, measure = reference.exercise.text, trial.expected.measure(value)
    if measure.error:
        message = _("Your result could not be measured: {cause}").format(cause=measure.error)
        return Verdict(Status.FAILED, printable(message))
    figures = measured(reference.exercise, trial, measure)
    if not (mistake := _recognise(reference, trial, measure)):
        return Verdict(Status.FAILED, f"{figures}\n{text.groups[trial.group.id].advice}".strip())
    named = NamedMistake(mistake.id, text.mistakes[mistake.id], mistake.lesson_step)
    return Verdict(Status.FAILED, f"{figures}\n{named.message}", mistakes=(named,))


def measured(exercise: Exercise, trial: Trial, measure: Measure) -> str:
    return exercise.text.groups[trial.group.id].measured.format(**measure.figures)


def with_example(verdict: Verdict, exercise: Exercise, case: Case) -> Verdict:
    """Adds the lines that repeat the case, if the learner can load its tables."""
    loaders = {table: f"load_{name}()" for name, table in exercise.tables.items()}
    inputs = {
        name: loaders.get(value) if isinstance(value, Table) else as_python(value)
        for name, value in case.inputs.items()
    }
    if None in inputs.values():
        elsewhere = _("This was on a hidden table, made like the one that you can load.")
        return replace(verdict, summary=f"{verdict.summary}\n{elsewhere}")
    lines = tuple(f"{name} = {value}" for name, value in inputs.items())
    return replace(verdict, example=Example(lines, case.code, yours=None, expected=""))


def _recognise(reference: Reference, trial: Trial, measure: Measure) -> Mistake | None:
    of_the_group = (m for m in reference.mistakes if m.replaces == trial.group.id)
    return next((mistake for mistake in of_the_group if mistake.wrong(measure)), None)
