"""One check or one run of an answer, from start to verdict."""

import importlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from coursekit.course.exercise import Exercise
from coursekit.grading.program import program_verdict
from coursekit.grading.verdict import Mark, Notes, Verdict
from coursekit.sandbox.case import Case
from coursekit.sandbox.client import RunningJob, Sandbox
from coursekit.sandbox.job import NOTHING_SUPPLIED, Job, Limits, Outcome, Supplied

if TYPE_CHECKING:  # This loads numpy, which an exercise's first paint does without.
    from coursekit.grading.failure import Failure
    from coursekit.grading.reference import Reference

_QUIET = Limits(cpu_seconds=0.5, wall_seconds=0.5)
# An applied exercise fits dozens of models in one check.
_APPLIED = Limits(cpu_seconds=20, wall_seconds=40)
_APPLIED_QUIET = Limits(cpu_seconds=2, wall_seconds=2)


def _limits(is_applied: bool) -> Limits:
    return _APPLIED if is_applied else Limits()


class Attempt:
    """Runs a file as a program."""

    def __init__(self, sandbox: Sandbox, job: Job) -> None:
        self.sandbox, self.job = sandbox, job
        self._jobs: list[RunningJob] = [sandbox.start(job)]
        self._outcome: Outcome | None = None
        self._is_cancelled = False

    @staticmethod
    def check(sandbox: Sandbox, exercise: Exercise, source: bytes, path: Path) -> "Check":
        limits = _limits(exercise.is_applied)
        return Check(sandbox, exercise, Job(source, str(path.absolute()), limits=limits))

    @staticmethod
    def quiet(sandbox: Sandbox, exercise: Exercise, source: bytes, path: Path) -> "QuietCheck":
        limits = _APPLIED_QUIET if exercise.is_applied else _QUIET
        job = Job(source, str(path.absolute()), limits=limits, is_quiet=True)
        return QuietCheck(sandbox, exercise, job)

    @staticmethod
    def unasked(sandbox: Sandbox, exercise: Exercise, source: bytes, path: Path) -> "Check":
        """A check that only finds the case to step through."""
        limits = _limits(exercise.is_applied)
        job = Job(source, str(path.absolute()), limits=limits, is_follow_up=True)
        return Check(sandbox, exercise, job)

    @staticmethod
    def run(
        sandbox: Sandbox, source: bytes, path: Path, supplied: Supplied = NOTHING_SUPPLIED
    ) -> "Attempt":
        limits = _limits(bool(supplied.tables))
        return Attempt(sandbox, Job(source, str(path.absolute()), limits=limits, supplied=supplied))

    @property
    def source(self) -> bytes:
        return self.job.source

    @property
    def reached_breakpoint(self) -> bool:
        outcome = self.finish()
        return any(result.reached_breakpoint for result in (outcome.module, *outcome.cases))

    def finish(self) -> Outcome:
        """Blocks until the learner's code has ended."""
        self._outcome = self._outcome or self._jobs[0].wait(self._while_it_runs)
        return self._outcome

    def _while_it_runs(self) -> None:
        """Work that needs no result, and so can use the other core."""

    def verdict(self, notes: Notes | None = None) -> Verdict:
        """Blocks also while mistakes are looked for. Ask again for another language."""
        return (notes or Notes()).added_to(program_verdict(self.job, self.finish()), self.source)

    def marks(self) -> tuple[Mark, ...]:
        """Which groups passed, without waiting for the diagnosis."""
        return ()

    def cancel(self) -> None:
        self._is_cancelled = True
        for job in self._jobs:
            job.cancel()


class Check(Attempt):
    """Runs an exercise's cases on the file, and grades what they give."""

    def __init__(self, sandbox: Sandbox, exercise: Exercise, job: Job) -> None:
        from coursekit.grading.reference import reference_for

        self.reference = reference_for(exercise)
        supplied = exercise.supplied_to(Path(job.path))
        super().__init__(sandbox, replace(job, cases=(), supplied=supplied))
        if not job.is_quiet:
            self._add_cases()

    @property
    def failure(self) -> "Failure | None":
        from coursekit.grading.failure import find_failure

        if not hasattr(self, "_failure"):
            outcome = self.finish()
            self._failure = find_failure(self.reference, outcome, self._rerun)
        return self._failure

    def verdict(self, notes: Notes | None = None) -> Verdict:
        from coursekit.grading.judge import verdict_on

        outcome = self.finish()
        return verdict_on(self.reference, self.job, outcome, self.failure, notes or Notes())

    def marks(self) -> tuple[Mark, ...]:
        from coursekit.grading.judge import marks

        outcome = self.finish()
        return marks(self.reference, self.job, outcome)

    def _while_it_runs(self) -> None:
        importlib.import_module("coursekit.grading.judge")
        _needed_next = self.reference.expected_values(), self.reference.exercise.text

    def _add_cases(self) -> None:
        self.reference = self.reference.confirming(self.source)
        self.job = self._jobs[0].job = replace(self.job, cases=self.reference.cases)

    def _rerun(self, case: Case, meanwhile: Callable[[], object]) -> Outcome:
        running = self.sandbox.start(replace(self.job, cases=(case,), is_follow_up=True))
        self._jobs.append(running)
        if self._is_cancelled:
            running.cancel()
        return running.wait(meanwhile)


class QuietCheck(Check):
    """A check of half-written code that nobody asked for. Only its marks mean anything."""

    def finish(self) -> Outcome:
        # In a busy room most are cancelled while they wait, and should cost nothing until then.
        if not self._outcome and self._jobs[0].await_turn():
            self._add_cases()
        return super().finish()

    def prepare_to_explain(self) -> None:
        """For the check that will be asked for, if this one found a fault."""
        from coursekit.grading import diagnosis
        from coursekit.grading.reference import reference_for

        if self.reference.failures(self.finish()):
            diagnosis.prepare(reference_for(self.reference.exercise))


class MarkingCheck(Check):
    """A check on cases that the learner has never seen, so none is added to confirm them."""

    def __init__(self, sandbox: Sandbox, reference: "Reference", source: bytes, path: Path) -> None:
        self.reference, exercise = reference, reference.exercise
        limits = _limits(exercise.is_applied)
        job = Job(source, str(path), reference.cases, limits, supplied=exercise.supplied_to(path))
        Attempt.__init__(self, sandbox, job)
