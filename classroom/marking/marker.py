"""Reruns each answer, confined, on cases that no learner has seen."""

import hashlib
import os
import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from classroom.learner.files import read_source
from classroom.learner.home import answer_path
from classroom.learner.learner import Learner, starter_of
from classroom.learner.source import decode
from classroom.marking.submissions import Submission
from coursekit.course.exercise import Exercise
from coursekit.grading.attempt import Check, MarkingCheck
from coursekit.grading.reference import Reference
from coursekit.grading.verdict import Status, Verdict
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import FaultKind
from coursekit.text import reason
from coursekit.tutor.tutor import Tutor

_MOST_AT_ONCE = 16
_OUT_OF_TIME = (FaultKind.CPU, FaultKind.WALL)


@dataclass(frozen=True)
class Marked:
    share: float | None
    """Of the groups passed. None if the answer could not be tried."""
    source: bytes = b""
    """Empty if there is no work to mark."""
    verdict: Verdict | None = None
    ran_out_of_time: bool = False
    is_too_large: bool = False


def secret_seed(instructor: Learner, submissions: Sequence[Submission]) -> int:
    """The same work gets the same marks again. Any change brings new cases, so what one round's
    feedback shows is of no use in the next."""
    if not (secret := instructor.record.setting("marking_secret")):
        instructor.record.set_setting("marking_secret", secret := secrets.token_hex(16))
    work = sorted(submission.digest for submission in submissions)
    return int.from_bytes(hashlib.sha256(" ".join([secret, *work]).encode()).digest())


class Marker:
    def __init__(
        self, sandbox: Sandbox, exercises: Sequence[Exercise], seed: int, *, explains: bool
    ) -> None:
        """The sandbox must confine. Only the cases' inputs go into it, and never the seed."""
        self._sandbox, self._explains = sandbox, explains
        self._references = [Reference(exercise, seed) for exercise in exercises]
        self._is_work = {exercise.id: starter_of(exercise.id).is_work for exercise in exercises}
        self._running: set[Check] = set()

    def mark(self, homes: Sequence[Path]) -> Iterator[dict[str, Marked]]:
        """For each home in turn, by exercise. Verdicts are in the present language."""
        # More than the cores, so that an endless or sleeping answer leaves room for others.
        pool = ThreadPoolExecutor(min(2 * (os.cpu_count() or 1), _MOST_AT_ONCE))
        try:
            promised = [
                {r.exercise.id: pool.submit(self._mark, home, r) for r in self._references}
                for home in homes
            ]
            for answers in promised:
                yield {id: future.result() for id, future in answers.items()}
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for check in self._running.copy():
                check.cancel()

    def _mark(self, home: Path, reference: Reference) -> Marked:
        path = answer_path(home, reference.exercise.id)
        if not path.is_file():
            return Marked(0)
        try:
            source = read_source(path)
        except OSError as error:
            summary = _("cannot read {path}: {cause}.").format(path=path.name, cause=reason(error))
            return Marked(0, verdict=Verdict(Status.ERROR, summary), is_too_large=True)
        try:
            if not self._is_work[reference.exercise.id](decode(source)):
                return Marked(0)
            marked = self._try(reference, source, path)
            return self._try(reference, source, path) if marked.share is None else marked
        except Exception:  # Whatever an answer gives, and a course's own code makes of it.
            return Marked(None, source)

    def _try(self, reference: Reference, source: bytes, path: Path) -> Marked:
        check = MarkingCheck(self._sandbox, reference, source, path)
        self._running.add(check)
        try:
            outcome = check.finish()
            if outcome.module.fault and outcome.module.fault.kind is FaultKind.UNAVAILABLE:
                return Marked(None, source)
            marks = check.marks()
            faults = (result.fault for result in (outcome.module, *outcome.cases))
            return Marked(
                sum(mark.passed is True for mark in marks) / len(marks),
                source,
                Tutor(check).look() if self._explains else None,
                any(fault and fault.kind in _OUT_OF_TIME for fault in faults),
            )
        finally:
            self._running.remove(check)
