"""The process that runs the learner's code, and reports on it one JSON line at a time."""

import contextlib
import io
import json
import mmap
import os
import pickle
import random
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import cache, partial
from types import FrameType, ModuleType
from typing import Any, NoReturn, Protocol

from coursekit.sandbox.blame import Blame, Forbidden
from coursekit.sandbox.case import Case
from coursekit.sandbox.delegation import DelegationGuard
from coursekit.sandbox.job import CASE_MARK, END_REPORT, MEGABYTE, Fault, FaultKind, Job, Limits
from coursekit.sandbox.scratch import Scratch
from coursekit.sandbox.supplied import starting_names, supply_imported_answers

_ENDS_THE_JOB = {FaultKind.MEMORY, FaultKind.EXIT}
MEMORY_TO_REPORT = 64 * MEGABYTE
Stop = Callable[[FaultKind, FrameType | None], NoReturn]


class Link(Protocol):
    """How messages and limits reach the child, which depends on the back end."""

    def prepare(self) -> None:
        """The child has all that it needs, and is about to wait for its job."""

    def receive(self) -> Any:
        """The next message. Raises EOFError if none will come."""

    def apply_limits(self, job: Job, stop: Stop) -> None:
        """At a limit, `stop` is called with the frame that the code has reached."""

    def begin_turn(self, limits: Limits) -> None: ...

    def uninterrupted(self) -> contextlib.AbstractContextManager[object]: ...


@dataclass(frozen=True)
class Confiners:
    """What the kernel can do here. Each is given a folder, and confines the calling process."""

    to_room: Callable[[str], None] | None = None
    to_scratch: Callable[[str], None] | None = None


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise Forbidden(Fault(FaultKind.INPUT))

    readline = read


def run(link: Link, report_fd: int, confiners: Confiners) -> None:
    """Wait for a job, and run it in this process, whose standard output is already a pipe."""
    child = _Child(link, report_fd, confiners)
    link.prepare()
    child.run(*link.receive())
    with contextlib.suppress(EOFError):
        link.receive()  # Stay, so that what the code started can still be found from here.


class _Child:
    job: Job
    module: ModuleType
    blame: Blame

    def __init__(self, link: Link, report_fd: int, confiners: Confiners) -> None:
        self.link, self.confiners = link, confiners
        self.reached_breakpoint = False
        self.scratch: Scratch | None = None
        # Given up when memory runs out, to leave room for saying so.
        self.reserve = mmap.mmap(-1, MEMORY_TO_REPORT)
        self.reports = os.fdopen(report_fd, "w", buffering=1, newline="\n")
        self.output = os.fdopen(
            os.dup(1), "w", buffering=1, encoding="utf-8", errors="backslashreplace", newline="\n"
        )
        self.pid = os.getpid()

    def run(self, pickled_job: bytes, scratch_folder: str | None) -> None:
        try:
            self.job = pickle.loads(pickled_job)
            self._set_up(scratch_folder)
        except Exception:  # None of the learner's code has run, so this is not their doing.
            self._send({"fault": asdict(Fault(FaultKind.UNAVAILABLE))})
        else:
            if self.job.session:
                self.job.session(self.job, self._take_turn)
                os._exit(0)
            elif self.job.routine:
                self._report(partial(self._run_routine, self.job.routine))
            else:
                self._run_module_and_cases()
        self.reports.write(END_REPORT)

    def _set_up(self, scratch_folder: str | None) -> None:
        self._imitate_python()
        refusal, folder = None, os.path.dirname(self.job.path)
        if self.confiners.to_room:
            refusal = FaultKind.CONFINED
        elif scratch_folder:
            refusal = FaultKind.REFUSED
        self.blame = Blame(self.job.path, refusal)
        self.link.apply_limits(self.job, self._stop)
        with contextlib.suppress(OSError):
            os.chdir(folder)
        if self.confiners.to_room:
            self.confiners.to_room(folder)
        elif scratch_folder:
            self.scratch = Scratch(scratch_folder, self.confiners.to_scratch)
            self.scratch.enter(folder)

    def _run_routine(self, routine: Callable[[Job], Iterable[Any]]) -> None:
        for value in routine(self.job):
            self._send({"value": value})
            os.write(1, CASE_MARK.encode())

    def _take_turn(self, work: Callable[[], Any]) -> Any:
        self._report(work)
        self.reports.write(END_REPORT)
        message = pickle.loads(self.link.receive())
        self.link.begin_turn(self.job.limits)
        return message

    def _note_breakpoint(self, *arguments: object, **options: object) -> None:
        """In place of pdb, which would wait for a keyboard."""
        self.reached_breakpoint = True

    def _run_module_and_cases(self) -> None:
        if self.job.cases is None:
            self._report(self._run_module)
            return
        evaluate: Callable[[Case], Any]
        if self.job.is_applied:  # Fitting is slow, so a case that groups share is run once.
            evaluate = cache(self._evaluate)
        else:
            evaluate = partial(self._evaluate_guarded, DelegationGuard(self.blame))
        if self._report(self._run_module):
            return
        for case in self.job.cases:
            os.write(1, CASE_MARK.encode())
            fault = self._report(partial(evaluate, case))
            if fault and fault.kind in _ENDS_THE_JOB:
                return

    def _evaluate(self, case: Case) -> Any:
        return case.evaluate(vars(self.module))

    def _evaluate_guarded(self, guard: DelegationGuard, case: Case) -> Any:
        return guard.run(partial(self._evaluate, case))

    def _imitate_python(self) -> None:
        """Set up what `python answer.py` would."""
        path = self.job.path
        sys.path.insert(0, os.path.dirname(path))
        del sys.modules["engine"]  # The learner may have an engine.py of their own.
        supply_imported_answers(self.job)
        sys.argv = [path]
        sys.dont_write_bytecode = True
        sys.breakpointhook = self._note_breakpoint
        sys.stdin, sys.stdout, sys.stderr = _NoInput(), self.output, self.output
        self.module = ModuleType("__main__" if self.job.is_program else "answer")
        self.module.__file__ = path
        sys.modules[self.module.__name__] = self.module
        warnings.formatwarning = _short_warning  # type: ignore[assignment]
        # A check must repeat itself. A program must not repeat the helper's random state.
        seed = None if self.job.is_program else 0
        random.seed(seed)
        sys.modules["numpy.random"].seed(seed)

    def _run_module(self) -> None:
        vars(self.module).update(starting_names(self.job))
        exec(compile(self.job.source, self.job.path, "exec"), vars(self.module))
        if self.job.is_program:
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()

    def _report(self, work: Callable[[], Any]) -> Fault | None:
        try:
            value = work()
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.reserve.close()
            if self.scratch and isinstance(error, OSError):
                # The kernel may have refused it, or the scratch folder may lack a link.
                self.scratch.has_refused = True
            fault = self.blame.describe(error)
            self._send({"fault": asdict(fault)})
            return fault
        self._send({"value": value})
        return None

    def _send(self, report: dict[str, Any]) -> None:
        # The learner may have closed the stream, or a signal may have come in mid-print.
        with contextlib.suppress(ValueError, RuntimeError, OSError):
            self.output.flush()
        if os.getpid() != self.pid:  # A process that the learner forked has no say.
            os._exit(0)
        report["follows_refusal"] = bool(self.scratch and self.scratch.has_refused)
        report["reached_breakpoint"], self.reached_breakpoint = self.reached_breakpoint, False
        line = json.dumps(report) + "\n"
        with self.link.uninterrupted():  # A limit's own report must not land inside this one.
            self.reports.write(line)

    def _stop(self, kind: FaultKind, frame: FrameType | None) -> NoReturn:
        """Report and leave from here: an exception could be caught by the endless loop."""
        try:
            sys.settrace(None)
            frames = list(traceback.walk_stack(frame))
            if isinstance(error := sys.exception(), MemoryError):
                # The watch saw the same as the kernel, a moment after the code had been left.
                frames += reversed(list(traceback.walk_tb(error.__traceback__)))
            self._send({"fault": asdict(self.blame.place(Fault(kind), frames))})
        finally:
            os._exit(1)


def _short_warning(
    message: Warning, category: type[Warning], filename: str, lineno: int, line: str | None = None
) -> str:
    """One line, without the folder and the quoted source that would fill the panel."""
    return f"{os.path.basename(filename)}:{lineno}: {category.__name__}: {message}\n"
