"""The process that runs the learner's code, and reports on it one JSON line at a time."""

import contextlib
import io
import json
import mmap
import os
import random
import resource
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from types import FrameType, ModuleType
from typing import Any, NoReturn

import psutil

import engine
from coursekit.sandbox.case import Case
from coursekit.sandbox.job import CASE_MARK, END_REPORT, MEGABYTE, Fault, FaultKind, Job, Limits
from coursekit.sandbox.supplied import starting_names, supply_imported_answers

# Each limit arrives as a signal, so that the child can say which line it had reached.
STOP_SIGNALS = {
    FaultKind.CPU: signal.SIGPROF,
    FaultKind.WALL: signal.SIGALRM,
    FaultKind.FLOOD: signal.SIGUSR1,
}
_ENDS_THE_JOB = {FaultKind.MEMORY, FaultKind.EXIT}
_ENGINE_FOLDER = os.path.dirname(engine.__file__) + os.sep
_MEMORY_TO_REPORT = 64 * MEGABYTE
# Counting from what the helper has loaded suits both kinds, and macOS refuses any limit below it.
_MEMORY_OF_LIBRARIES = psutil.Process().memory_info().vms
_MAX_DETAIL = 600


class _Forbidden(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not hide it."""

    def __init__(self, kind: FaultKind, detail: str = "") -> None:
        self.kind, self.detail = kind, detail


class _NoInput(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise _Forbidden(FaultKind.INPUT)

    readline = read


def run(job: Job, report_fd: int, confine: Callable[[str], None] | None) -> None:
    """Run the job in this process, whose standard output is already a pipe."""
    _Attempt(job, report_fd, confine).run()


class _Attempt:
    def __init__(self, job: Job, report_fd: int, confine: Callable[[str], None] | None) -> None:
        self.job, self.confine = job, confine
        # Given up when memory runs out, to leave room for saying so.
        self.reserve = mmap.mmap(-1, _MEMORY_TO_REPORT)
        self.reports = os.fdopen(report_fd, "w", buffering=1)
        self.output = os.fdopen(
            os.dup(1), "w", buffering=1, encoding="utf-8", errors="backslashreplace"
        )
        self.module = ModuleType("__main__" if job.is_program else "answer")
        self.pid = os.getpid()

    def run(self) -> None:
        self._imitate_python()
        for kind, number in STOP_SIGNALS.items():
            signal.signal(number, partial(self._stop, kind))
        _apply(self.job.limits)
        if self.confine:
            self.confine(os.path.dirname(self.job.path))
        if self.job.routine:
            self._report(partial(self._run_routine, self.job.routine))
        else:
            self._run_module_and_cases()
        self.reports.write(END_REPORT)

    def _run_routine(self, routine: Callable[[Job], Iterable[Any]]) -> None:
        for value in routine(self.job):
            self._send({"value": value})
            os.write(1, CASE_MARK.encode())

    def _run_module_and_cases(self) -> None:
        if self._report(self._run_module):
            return
        for case in self.job.cases or ():
            os.write(1, CASE_MARK.encode())
            fault = self._report(partial(self._run_case, case))
            if fault and fault.kind in _ENDS_THE_JOB:
                return

    def _imitate_python(self) -> None:
        """Set up what `python answer.py` would."""
        path = self.job.path
        sys.path.insert(0, os.path.dirname(path))
        del sys.modules["engine"]  # The learner may have an engine.py of their own.
        supply_imported_answers(self.job)
        sys.argv = [path]
        sys.dont_write_bytecode = True
        sys.stdin, sys.stdout, sys.stderr = _NoInput(), self.output, self.output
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

    def _run_case(self, case: Case) -> Any:
        borrowed: list[_Forbidden] = []

        def watch_call(frame: FrameType, event: str, argument: object) -> None:
            if library := _ready_made(frame):
                borrowed.append(_Forbidden(FaultKind.DELEGATED, library))
                raise borrowed[0]

        sys.settrace(watch_call)
        try:
            value = case.evaluate(vars(self.module))
        finally:
            sys.settrace(None)
        if borrowed:  # A bare `except:` swallowed it.
            raise borrowed[0]
        return value

    def _report(self, work: Callable[[], Any]) -> Fault | None:
        try:
            value = work()
        except BaseException as error:
            if isinstance(error, MemoryError):
                self.reserve.close()
            fault = self._describe(error)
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
        self.reports.write(json.dumps(report) + "\n")

    def _stop(self, kind: FaultKind, number: int, frame: FrameType | None) -> NoReturn:
        """Report and leave from here: an exception could be caught by the endless loop."""
        try:
            sys.settrace(None)
            line = self._own_line(traceback.walk_stack(frame))
            self._send({"fault": asdict(Fault(kind, line=line))})
        finally:
            os._exit(1)

    def _own_line(self, innermost_first: Iterable[tuple[FrameType, int | None]]) -> int | None:
        for frame, line in innermost_first:
            if frame.f_code.co_filename == self.job.path:
                return line or _line_before(frame)
        return None

    def _describe(self, error: BaseException) -> Fault:
        frames = list(traceback.walk_tb(error.__traceback__))
        if isinstance(error, RecursionError):
            del frames[len(frames) // 2 :]  # The deepest frame may be one that had only begun.
        line = self._own_line(reversed(frames))
        match error:
            case _Forbidden():
                return Fault(error.kind, error.detail, line)
            case MemoryError():
                return Fault(FaultKind.MEMORY, line=line)
            case SystemExit():
                return Fault(FaultKind.EXIT, str(error.code or 0)[:_MAX_DETAIL], line)
            case NotImplementedError() if line:
                return Fault(FaultKind.UNWRITTEN, line=line)
            case SyntaxError() if line is None:
                return Fault(FaultKind.SYNTAX, f"{type(error).__name__}: {error.msg}", error.lineno)
            case NameError() | AttributeError() if line is None and error.name:
                return Fault(FaultKind.MISSING, error.name)
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        detail = "".join(summary.format_exception_only()).strip()[:_MAX_DETAIL]
        if self.confine and (isinstance(error, PermissionError) or "start new thread" in detail):
            return Fault(FaultKind.CONFINED, detail, line)
        miscalled = line is None and isinstance(error, TypeError | ValueError)
        return Fault(FaultKind.SIGNATURE if miscalled else FaultKind.EXCEPTION, detail, line)


def _short_warning(
    message: Warning, category: type[Warning], filename: str, lineno: int, line: str | None = None
) -> str:
    """One line, without the folder and the quoted source that would fill the panel."""
    return f"{os.path.basename(filename)}:{lineno}: {category.__name__}: {message}\n"


def _line_before(frame: FrameType) -> int | None:
    """The jump that closes a loop can belong to no line. Use the last instruction that does."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else None


def _ready_made(frame: FrameType) -> str | None:
    """The library with the finished answer that this call enters, if any."""
    if frame.f_code.co_filename.startswith(_ENGINE_FOLDER):
        return "engine"
    module = str(frame.f_globals.get("__name__"))
    return "scikit-learn" if module.startswith("sklearn.") else None


def _apply(limits: Limits) -> None:
    memory = _MEMORY_OF_LIBRARIES + _MEMORY_TO_REPORT + limits.memory_bytes
    # The timer's handler cannot run inside one long C call, so the kernel stands behind it.
    last_second = int(limits.cpu_seconds) + 1
    for which, soft, hard in (
        (resource.RLIMIT_AS, memory, memory),
        (resource.RLIMIT_CPU, last_second, last_second + 1),
        (resource.RLIMIT_FSIZE, limits.file_bytes, limits.file_bytes),
        (resource.RLIMIT_CORE, 0, 0),
    ):
        ceiling = resource.getrlimit(which)[1]
        if ceiling != resource.RLIM_INFINITY:
            soft, hard = min(soft, ceiling), min(hard, ceiling)
        resource.setrlimit(which, (soft, hard))
    signal.setitimer(signal.ITIMER_PROF, limits.cpu_seconds)
