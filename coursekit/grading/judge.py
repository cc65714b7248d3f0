"""From what an answer did to a verdict."""

from collections.abc import Sequence
from dataclasses import replace

from coursekit.authoring.cases import Group
from coursekit.compare import Mismatch, leaves
from coursekit.grading import describe
from coursekit.grading.copying import copied_from_task
from coursekit.grading.diagnosis import Explanation, diagnose
from coursekit.grading.faults import fault_verdict
from coursekit.grading.output import excerpt
from coursekit.grading.reference import Reference, Trial
from coursekit.grading.verdict import Mark, NamedMistake, Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.case import plain
from coursekit.sandbox.job import FaultKind, Job, Outcome, Result

_MOST_OUTPUT_LINES = 12
# For these, the input that happened to be running is beside the point.
_FAULTS_OF_THE_FILE = {FaultKind.UNWRITTEN, FaultKind.MISSING, FaultKind.DELEGATED}
_ABOUT_THE_VALUES = {Mismatch.VALUE, Mismatch.NAN, Mismatch.INFINITE, Mismatch.SHAPE}


def judge(reference: Reference, job: Job, outcome: Outcome, *, explains: bool = True) -> Verdict:
    seen = list(zip(reference.trials, outcome.cases, strict=False))
    if not explains and _ran_out_of_time(outcome):
        del seen[-1]  # Half a second is too short to call anything wrong.
    failures = [
        (trial, result)
        for trial, result in seen
        if result.fault or trial.group.mismatch(result.value, trial.expected)
    ]
    if fault := outcome.module.fault:
        output = excerpt(outcome.module.output, _MOST_OUTPUT_LINES)
        verdict = replace(fault_verdict(fault, job), output=output)
    elif failures and not explains:
        verdict = Verdict(Status.FAILED, "")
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


def _ran_out_of_time(outcome: Outcome) -> bool:
    fault = outcome.cases[-1].fault if outcome.cases else None
    return fault is not None and fault.kind in (FaultKind.CPU, FaultKind.WALL)


def _to_report(
    failures: list[tuple[Trial, Result]], outcome: Outcome
) -> list[tuple[Trial, Result]]:
    """The failures of the first failing group, smallest input first.

    Code that had to be stopped comes before all else: it would hold up every later check.
    """
    if _ran_out_of_time(outcome):
        return failures[-1:]
    first_group = [pair for pair in failures if pair[0].group is failures[0][0].group]
    return sorted(first_group, key=lambda pair: sum(map(_size, pair[0].case.inputs.values())))


def _size(value: object) -> int:
    return sum(1 for _leaf in leaves(plain(value)))


def _explain(
    reference: Reference, job: Job, outcome: Outcome, failures: list[tuple[Trial, Result]]
) -> Verdict:
    trial, result = failures[0]
    text = reference.exercise.text
    advice = text.groups[trial.group.id].advice
    problem = None
    if result.fault:
        verdict = fault_verdict(result.fault, job)
        if result.fault.kind in _FAULTS_OF_THE_FILE:
            return verdict
    else:
        problem = trial.group.mismatch(result.value, trial.expected)
        assert problem is not None
        verdict = Verdict(Status.FAILED, describe.mismatch_message(problem, trial, result.value))
    lines, explanations = [verdict.summary], []
    if problem in _ABOUT_THE_VALUES or (result.fault and result.fault.kind is FaultKind.EXCEPTION):
        explanations = diagnose(reference, outcome.cases, trial)
        if explanations:
            causes = _name_mistakes(explanations, text.mistakes)
            lines = [causes] if problem is Mismatch.VALUE else [verdict.summary, causes]
        elif problem is Mismatch.VALUE:
            lines = [f"{verdict.summary} {_('It matches no known mistake.')}"]
            lines += [describe.observation(failures) or "", advice]
        elif problem is not Mismatch.SHAPE and not _is_a_typo(result):
            lines.append(advice)
    if not explanations and (copied := copied_from_task(job.source, text.task)):
        lines.append(
            _(
                "Your code contains {number}, a result from the task's example. The check also "
                "uses inputs that you have not seen, so the result has to be computed."
            ).format(number=copied)
        )
    named = {mistake.id: mistake for found in explanations for mistake in found}.values()
    return replace(
        verdict,
        summary="\n".join(filter(None, lines)),
        mistakes=tuple(NamedMistake(m.id, text.mistakes[m.id], m.lesson_step) for m in named),
        example=describe.example(trial, result),
        output=excerpt(result.output, _MOST_OUTPUT_LINES),
    )


def _is_a_typo(result: Result) -> bool:
    """A name that Python cannot find has nothing to do with what the group tests."""
    errors = ("NameError", "AttributeError", "ImportError", "ModuleNotFoundError")
    return result.fault is not None and result.fault.detail.startswith(errors)


def _name_mistakes(explanations: list[Explanation], messages: dict[str, str]) -> str:
    causes = [[messages[mistake.id] for mistake in found] for found in explanations]
    if len(causes) > 1:
        heading = _("Each of these would give your result. See which is yours:")
        certain = [cause for cause in causes[0] if all(cause in other for other in causes)]
        open_causes = [" ".join(c for c in found if c not in certain) for found in causes]
        return "\n".join([*certain, "\n• ".join([heading, *open_causes])])
    if len(causes[0]) > 1:
        return "\n• ".join([_("Two things are wrong at once:"), *causes[0]])
    return causes[0][0]
