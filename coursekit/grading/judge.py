"""From what an answer did to a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from coursekit.compare import Mismatch
from coursekit.grading import applied, describe
from coursekit.grading.copying import copied_from_task
from coursekit.grading.diagnosis import Explanation
from coursekit.grading.failure import Failure, find_failure, ran_out_of_time
from coursekit.grading.faults import fault_verdict
from coursekit.grading.output import excerpt
from coursekit.grading.reference import Reference
from coursekit.grading.verdict import Mark, NamedMistake, Notes, Status, Verdict, source_lines
from coursekit.i18n import _, ngettext
from coursekit.sandbox.job import FaultKind, Job, Outcome

_MOST_OUTPUT_LINES = 12
# For these, the input that happened to be running is beside the point.
_FAULTS_OF_THE_FILE = {FaultKind.UNWRITTEN, FaultKind.MISSING, FaultKind.DELEGATED}
# A name that Python cannot find has nothing to do with what a group tests.
_TYPOS = ("NameError", "AttributeError", "ImportError", "ModuleNotFoundError")


def judge(reference: Reference, job: Job, outcome: Outcome) -> Verdict:
    return verdict_on(reference, job, outcome, find_failure(reference, outcome), Notes())


def verdict_on(
    reference: Reference, job: Job, outcome: Outcome, failure: Failure | None, notes: Notes
) -> Verdict:
    if fault := outcome.module.fault:
        verdict = notes.added_to(fault_verdict(fault, job), job.source)
        verdict = replace(verdict, output=excerpt(outcome.module.output, _MOST_OUTPUT_LINES))
    elif reference.exercise.is_applied:
        verdict = _on_applied(reference, job, outcome, failure, notes)
    elif failure:
        verdict = _explain(reference, job, failure, notes)
    else:
        summary = ngettext(
            "Correct: your code agrees with the reference on the {count} case.",
            "Correct: your code agrees with the reference on all {count} cases.",
            len(outcome.cases),
        )
        verdict = Verdict(Status.PASSED, summary.format(count=len(outcome.cases)))
    return replace(verdict, marks=marks(reference, job, outcome))


def marks(reference: Reference, job: Job, outcome: Outcome) -> tuple[Mark, ...]:
    if job.is_quiet and ran_out_of_time(outcome):
        # Half a second is too short to call anything wrong.
        outcome = replace(outcome, cases=outcome.cases[:-1])
    passed: dict[str, bool | None] = {group.id: True for group in reference.groups}
    passed |= {trial.group.id: None for trial in reference.trials[len(outcome.cases) :]}
    # Code that was refused something may well pass when it is asked for.
    wrong = None if outcome.was_refused else False
    passed |= {trial.group.id: wrong for trial, _result in reference.failures(outcome)}
    names = reference.exercise.text.groups
    return tuple(Mark(names[id].name, state) for id, state in passed.items())


def _on_applied(
    reference: Reference, job: Job, outcome: Outcome, failure: Failure | None, notes: Notes
) -> Verdict:
    if not failure:
        return applied.passing(reference, outcome)
    result = failure.shown.result
    if fault := result.fault:
        verdict = notes.added_to(fault_verdict(fault, job), job.source)
        if fault.kind in _FAULTS_OF_THE_FILE:
            return verdict
    else:
        verdict = notes.added_to(applied.falling_short(reference, failure), job.source)
    verdict = applied.with_example(verdict, reference.exercise, failure.shown.trial.case)
    return replace(verdict, output=excerpt(result.output, _MOST_OUTPUT_LINES))


def _explain(reference: Reference, job: Job, failure: Failure, notes: Notes) -> Verdict:
    shown, text = failure.shown, reference.exercise.text
    if fault := shown.result.fault:
        verdict = fault_verdict(fault, job)
        if fault.kind in _FAULTS_OF_THE_FILE:
            return notes.added_to(verdict, job.source)
    else:
        assert failure.mismatch
        headline = describe.mismatch_message(failure.mismatch, shown.trial, shown.result.value)
        verdict = Verdict(Status.FAILED, headline)
    explanations = failure.explanations or _together(reference, notes.mistakes)
    if notes.overrules:
        explanations = []
    elif len(failure.explanations) == 1 and not fault:  # It accounts for all, and once is enough.
        notes = replace(notes, causes=(), context=())
    causes = [*notes.causes, *_name_mistakes(explanations, text.mistakes)]
    if not (causes or shown.is_steady):
        causes = [_("The same input gives different results from one call to the next.")]
    if fault:  # What the error means comes straight after it.
        sentences = [verdict.summary, *notes.context, *causes]
    elif failure.mismatch is Mismatch.VALUE:
        sentences = [notes.right, *notes.context, *(causes or [verdict.summary])]
    else:
        sentences = [verdict.summary, notes.right, *notes.context, *causes]
    if not (causes or notes.is_pending or notes.later_mistakes):
        sentences += _without_a_cause(reference, job, failure, has_place=bool(notes.where))
    sentences = list(filter(None, sentences))
    if len(sentences) > 1 or not (fault or "\n" in sentences[-1]):
        sentences[-1] += ("\n" if "\n" in sentences[-1] else " ") + notes.where
    else:
        sentences.append(notes.where)
    if fault:
        sentences.append(notes.right)
    others = [id for id in notes.later_mistakes if id not in notes.mistakes]
    later = [] if failure.explanations else _together(reference, others)
    for words in _name_mistakes(later, text.mistakes):
        sentences.append(_("There is another fault too. {mistake}").format(mistake=words))
    named = {mistake.id: mistake for found in [*explanations, *later] for mistake in found}.values()
    return replace(
        verdict,
        summary="\n".join(sentence.rstrip() for sentence in sentences if sentence),
        lines=source_lines(job.source, notes.lines) or verdict.lines,
        mistakes=tuple(NamedMistake(m.id, text.mistakes[m.id], m.lesson_step) for m in named),
        example=describe.example(shown.trial, shown.result) if shown.reproduces else None,
        output=excerpt(shown.result.output, _MOST_OUTPUT_LINES),
    )


def _together(reference: Reference, ids: Sequence[str]) -> list[Explanation]:
    found = tuple(mistake for mistake in reference.mistakes if mistake.id in ids)
    return [found] if found else []


def _without_a_cause(
    reference: Reference, job: Job, failure: Failure, *, has_place: bool
) -> list[str]:
    text, trial = reference.exercise.text, failure.shown.trial
    sentences = []
    if failure.mismatch is Mismatch.VALUE and (pattern := describe.observation(failure.failing)):
        sentences.append(pattern)
    if copied := copied_from_task(job.source, text.task):
        copying = _(
            "Your code contains {number}, a result from the task's example. The check also "
            "uses inputs that you have not seen, so the result has to be computed."
        )
        sentences.append(copying.format(number=copied))
    # Only if the same function passes an earlier group is this one's subject the likely cause.
    earlier = reference.trials[: reference.trials.index(failure.failing[0][0])]
    has_evidence = any(
        t.group is not trial.group and not t.group.form_only
        for t in earlier
        if t.case.subject == trial.case.subject
    )
    fault = failure.shown.result.fault
    is_about_the_input = (
        fault.kind is FaultKind.EXCEPTION and not fault.detail.startswith(_TYPOS)
        if fault
        else failure.mismatch in (Mismatch.VALUE, Mismatch.NAN, Mismatch.INFINITE)
    )
    if has_evidence and is_about_the_input:
        sentences.append(text.groups[trial.group.id].advice)
    if failure.mismatch is Mismatch.VALUE and not (any(sentences) or has_place):
        sentences.append(_("The cause is not clear. Work this case by hand, and compare."))
    return sentences


def _name_mistakes(explanations: Sequence[Explanation], messages: Mapping[str, str]) -> list[str]:
    causes = [[messages[mistake.id] for mistake in found] for found in explanations]
    if len(causes) > 1:
        heading = _("Each of these would give your result. See which is yours:")
        certain = [cause for cause in causes[0] if all(cause in other for other in causes)]
        open_causes = [" ".join(c for c in found if c not in certain) for found in causes]
        return [*certain, "\n• ".join([heading, *open_causes])]
    if causes and len(causes[0]) > 1:
        return ["\n• ".join([_("Two things are wrong at once:"), *causes[0]])]
    return causes[0] if causes else []
