"""From what an answer did to a verdict."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exercises.grading import describe
from exercises.grading.compare import Mismatch
from exercises.grading.diagnosis import Explanation, diagnose
from exercises.grading.faults import fault_verdict
from exercises.grading.output import excerpt
from exercises.grading.reference import Reference, Trial
from exercises.grading.spec import Group
from exercises.grading.verdict import Mark, NamedMistake, Status, Verdict
from exercises.i18n import _
from exercises.sandbox.job import FaultKind, Job, Outcome, Result

_MOST_OUTPUT_LINES = 12
# For these, the input that happened to be running is beside the point.
_FAULTS_OF_THE_FILE = {FaultKind.UNWRITTEN, FaultKind.MISSING, FaultKind.DELEGATED}


def judge(reference: Reference, job: Job, outcome: Outcome) -> Verdict:
    seen = list(zip(reference.trials, outcome.cases, strict=False))
    failures = [
        (trial, result)
        for trial, result in seen
        if result.fault or trial.group.mismatch(result.value, trial.expected)
    ]
    if fault := outcome.module.fault:
        output = excerpt(outcome.module.output, _MOST_OUTPUT_LINES)
        verdict = replace(fault_verdict(fault, job), output=output)
    elif failures:
        verdict = _explain(reference, job, outcome, _to_report(failures, outcome))
    else:
        summary = _("Correct: your code agrees with the reference on all {count} cases.")
        verdict = Verdict(Status.PASSED, summary.format(count=len(seen)))
    return replace(verdict, marks=_marks(reference, len(seen), failures))


def _marks(
    reference: Reference, reached: int, failures: Sequence[tuple[Trial, Result]]
) -> tuple[Mark, ...]:
    passed: dict[Group, bool | None] = dict.fromkeys(reference.groups, True)
    passed |= {trial.group: None for trial in reference.trials[reached:]}
    passed |= {trial.group: False for trial, _result in failures}
    names = reference.exercise.text.groups
    return tuple(Mark(names[group.id].name, state) for group, state in passed.items())


def _to_report(
    failures: list[tuple[Trial, Result]], outcome: Outcome
) -> list[tuple[Trial, Result]]:
    """The failures of the first failing group, smallest input first.

    Code that had to be stopped comes before all else: it would hold up every later check.
    """
    last = outcome.cases[-1].fault
    if last and last.kind in (FaultKind.CPU, FaultKind.WALL):
        return failures[-1:]
    first_group = [pair for pair in failures if pair[0].group is failures[0][0].group]
    return sorted(first_group, key=lambda pair: sum(map(np.size, pair[0].case.inputs.values())))


def _explain(
    reference: Reference, job: Job, outcome: Outcome, failures: list[tuple[Trial, Result]]
) -> Verdict:
    trial, result = failures[0]
    text = reference.exercise.text
    advice = text.groups[trial.group.id].advice
    if result.fault:
        verdict = fault_verdict(result.fault, job)
        if result.fault.kind in _FAULTS_OF_THE_FILE:
            return verdict
        if result.fault.kind is FaultKind.EXCEPTION and advice:
            verdict = replace(verdict, summary=f"{verdict.summary}\n{advice}")
    else:
        problem = trial.group.mismatch(result.value, trial.expected)
        assert problem is not None
        symptom = describe.mismatch_message(problem, trial, result.value)
        has_values = problem in (Mismatch.VALUE, Mismatch.NAN, Mismatch.INFINITE)
        explanations = diagnose(reference, outcome.cases, trial) if has_values else []
        named = {
            mistake.id: NamedMistake(mistake.id, text.mistakes[mistake.id], mistake.lesson_step)
            for explanation in explanations
            for mistake in explanation
        }
        if explanations:
            lines = [] if problem is Mismatch.VALUE else [symptom]
            lines.append(_name_mistakes(explanations, text.mistakes))
        elif problem is Mismatch.VALUE:
            unknown = _("It matches no known mistake.")
            lines = [f"{symptom} {unknown}", describe.observation(failures) or advice]
        else:
            lines = [symptom, advice if has_values else ""]
        verdict = Verdict(
            Status.FAILED, "\n".join(filter(None, lines)), mistakes=tuple(named.values())
        )
    return replace(
        verdict,
        example=describe.example(trial, result),
        output=excerpt(result.output, _MOST_OUTPUT_LINES),
    )


def _name_mistakes(explanations: list[Explanation], messages: dict[str, str]) -> str:
    causes = [[messages[mistake.id] for mistake in found] for found in explanations]
    if len(causes) > 1:
        heading = _("Each of these would give your result. See which is yours:")
        return "\n• ".join([heading, *map(" ".join, causes)])
    if len(causes[0]) > 1:
        return "\n• ".join([_("Two things are wrong at once:"), *causes[0]])
    return causes[0][0]
