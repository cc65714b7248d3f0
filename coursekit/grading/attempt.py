"""One check or one run of an answer, from start to verdict."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

from coursekit.course.exercise import Exercise
from coursekit.grading.program import program_verdict
from coursekit.grading.verdict import Mark, Verdict
from coursekit.sandbox.case import Case
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import Job, Limits, Outcome

Explain = Callable[[Job, Outcome], Verdict]
_QUIET = Limits(cpu_seconds=0.5, wall_seconds=0.5)


class Attempt:
    def __init__(
        self, sandbox: Sandbox, job: Job, explain: Explain, mark: Explain | None = None
    ) -> None:
        self._running = sandbox.start(job)
        self._explain, self._mark = explain, mark or explain
        self._outcome: Outcome | None = None

    @classmethod
    def check(cls, sandbox: Sandbox, exercise: Exercise, source: bytes, path: Path) -> Self:
        cases, explain = _grader(exercise)
        job = Job(source, str(path.absolute()), cases)
        return cls(sandbox, job, explain, partial(explain, explains=False))

    @classmethod
    def quiet(cls, sandbox: Sandbox, exercise: Exercise, source: bytes, path: Path) -> Self:
        """A check of half-written code that nobody asked for. Only its marks mean anything."""
        cases, explain = _grader(exercise)
        job = Job(source, str(path.absolute()), cases, _QUIET, is_quiet=True)
        return cls(sandbox, job, partial(explain, explains=False))

    @classmethod
    def run(cls, sandbox: Sandbox, source: bytes, path: Path) -> Self:
        return cls(sandbox, Job(source, str(path.absolute())), program_verdict)

    @property
    def source(self) -> bytes:
        return self._running.job.source

    def finish(self) -> Outcome:
        """Blocks until the learner's code has ended."""
        self._outcome = self._outcome or self._running.wait()
        return self._outcome

    def verdict(self) -> Verdict:
        """Blocks also while mistakes are looked for. Ask again for another language."""
        return self._explain(self._running.job, self.finish())

    def marks(self) -> tuple[Mark, ...]:
        """Which groups passed, without waiting for the diagnosis."""
        return self._mark(self._running.job, self.finish()).marks

    def cancel(self) -> None:
        self._running.cancel()


def _grader(exercise: Exercise) -> tuple[tuple[Case, ...], "partial[Verdict]"]:
    # These load numpy, which an exercise's first paint does without.
    from coursekit.grading.judge import judge
    from coursekit.grading.reference import reference_for

    reference = reference_for(exercise)
    return reference.cases, partial(judge, reference)
