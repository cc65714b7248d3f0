"""The app's side of the sandbox: starts helpers, hands them jobs and reads the replies."""

import contextlib
import json
import pickle
import re
import select
import signal
import socket
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Self

from coursekit.sandbox.helper import Helper, own_helpers
from coursekit.sandbox.job import (
    CASE_MARK,
    Fault,
    FaultKind,
    ImportedLine,
    Job,
    Outcome,
    Request,
    Result,
)
from coursekit.sandbox.turns import Haste

_IMPORT = rb"^[ \t]*(?:from|import) [^#\n]*\b(?:%s)\b"
_IMPORTS_SCIENTIFIC = re.compile(_IMPORT % b"pandas|sklearn", re.M)
_IMPORTS_SCIPY = re.compile(_IMPORT % b"scipy", re.M)
_MAIN_BLOCK = re.compile(rb"^if __name__ ", re.M)
_FIRST_WINDOWS_CRASH = 0xC0000000


class Sandbox:
    def __init__(self, helpers: Mapping[str, Helper] | None = None) -> None:
        self._helpers = helpers or own_helpers()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def warm_up(self, code: str = "") -> None:
        """Start loading what this code imports, so that its first run does not wait for that.

        A `__main__` block is left out, as it is from a check: it may never be run.
        """
        source = _MAIN_BLOCK.split(code.encode(errors="replace"))[0]
        with self._lock, contextlib.suppress(OSError):
            self._helper(_helper_for(source)).ensure_running()

    def start(self, job: Job) -> "RunningJob":
        """Hand the job to a helper, without waiting for the helper to be ready."""
        ours, theirs = socket.socketpair()
        helper = self._helper(_kind_of_helper(job))
        with self._lock, contextlib.suppress(OSError):
            helper.admit(theirs, _haste(job))
            return RunningJob(job, ours, theirs, helper)
        return RunningJob(job, ours, theirs, None)

    def _helper(self, kind: str) -> Helper:
        return self._helpers.get(kind) or self._helpers["scientific"]

    def close(self) -> None:
        with self._lock:
            for helper in self._helpers.values():
                helper.close()


def _haste(job: Job) -> Haste:
    """What follows a check has waited once already."""
    if job.is_quiet:
        return Haste.CAN_WAIT
    return Haste.NOW if job.is_unasked else Haste.IN_TURN


def _kind_of_helper(job: Job) -> str:
    """What to have loaded. A wrong guess costs only time: the child can import for itself."""
    if job.is_applied:
        return "scientific"
    return _helper_for(job.source if job.cases is None else _MAIN_BLOCK.split(job.source)[0])


def _helper_for(source: bytes) -> str:
    if _IMPORTS_SCIENTIFIC.search(source):
        return "scientific"
    return "scipy" if _IMPORTS_SCIPY.search(source) else "numpy"


class RunningJob:
    def __init__(
        self, job: Job, ours: socket.socket, theirs: socket.socket, helper: Helper | None
    ) -> None:
        self.job = job
        self._connection, self._theirs, self._helper = ours, theirs, helper
        self._is_cancelled = False
        self.is_listening = False
        """Whether it is a session that waits for a message."""

    def wait(self, meanwhile: Callable[[], object] = lambda: None) -> Outcome:
        """Until the job ends, or a session's first turn does. `meanwhile` runs once it is sent."""
        request = _pack(self.job)
        # macOS can lose a descriptor that is closed before it has been received, so ours stays
        # open until the supervisor's greeting, a space that JSON then ignores.
        with self._theirs:
            has_turn = self.await_turn()
        if has_turn:
            self._send(request)
            meanwhile()
        else:
            self._connection.close()
        return self._receive()

    def ask(self, message: object) -> Result:
        """Give a session its next turn. A limit ends it, and then `is_listening` is false."""
        self._send(pickle.dumps(message))
        return self._receive().module

    def _send(self, request: Request | bytes) -> None:
        self.is_listening = False
        try:
            self._connection.sendall(pickle.dumps(request))
        except OSError:
            self._connection.close()  # So that nothing is received either.

    def _receive(self) -> Outcome:
        try:
            with self._connection.makefile("rb") as stream:
                reply = json.loads(stream.readline())
            self.is_listening = reply["is_listening"]
        except (OSError, ValueError):
            return Outcome(Result(fault=Fault(FaultKind.UNAVAILABLE)))
        finally:
            if not self.is_listening:
                self._connection.close()
        if self.job.routine:
            return _read_routine(reply)
        return _read_outcome(reply, parts=1 if self.job.session else 1 + len(self.job.cases or ()))

    def await_turn(self) -> bool:
        """Until a process is ready for `job`, which can still be changed. False if none will be."""
        try:
            while not select.select([self._connection], [], [], 0.1)[0]:
                if self._is_cancelled or not (self._helper and self._helper.is_running):
                    return False
            return bool(self._connection.recv(1, socket.MSG_PEEK))
        except (OSError, ValueError):  # The second is for a connection that has been closed.
            return False

    def cancel(self) -> None:
        """End the learner's code and release `wait`. Safe from any thread."""
        self._is_cancelled = True  # On Windows, the shutdown does not wake our own `select`.
        with contextlib.suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        """End a session, between two turns."""
        self.is_listening = False
        self._connection.close()


def _pack(job: Job) -> Request:
    facts = (job.is_quiet, job.is_follow_up, job.is_unasked, job.session is not None)
    return Request(pickle.dumps(job), job.limits, *facts)


def _read_outcome(reply: dict[str, Any], parts: int) -> Outcome:
    outputs = reply["output"].split(CASE_MARK)
    results = [_read_report(line) for line in reply["reports"].splitlines()[:parts]]
    # A part has begun once its mark is printed; the child's own last word may be that part's.
    ended_in_silence = len(results) < min(len(outputs), parts)
    unfinished = len(results) < parts and not (results and results[-1].fault)
    if ended_in_silence or unfinished:
        results.append(Result(fault=_silent_end(reply)))
    elif reply["stopped"] == FaultKind.FLOOD:
        # One huge print can be over before the signal to stop arrives.
        flooded = min(len(outputs), len(results)) - 1
        place = next((r.fault for r in results[flooded:] if r.fault), Fault(FaultKind.FLOOD))
        results[flooded:] = [Result(fault=replace(place, kind=FaultKind.FLOOD, detail=""))]
    outputs += [""] * len(results)
    module, *cases = (replace(r, output=text) for r, text in zip(results, outputs, strict=False))
    return Outcome(module, tuple(cases))


def _read_routine(reply: dict[str, Any]) -> Outcome:
    # A line without its end was cut short by a limit.
    results = [_read_report(line) for line in reply["reports"].split("\n")[:-1]]
    if not (reply["finished"] or (results and results[-1].fault)):
        results.append(Result(fault=_silent_end(reply)))
    outputs = reply["output"].split(CASE_MARK) + [""] * len(results)
    *yielded, end = (replace(r, output=text) for r, text in zip(results, outputs, strict=False))
    return Outcome(end, tuple(yielded))


def _read_report(line: str) -> Result:
    """Learner code shares a process with the writer, so nothing about a line is assumed."""
    try:
        report = json.loads(line)
        return Result(
            report.get("value"),
            fault=None if "value" in report else _read_fault(report["fault"]),
            follows_refusal=bool(report["follows_refusal"]),
            reached_breakpoint=bool(report["reached_breakpoint"]),
        )
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        return Result(fault=Fault(FaultKind.VANISHED))


def _read_fault(fault: dict[str, Any]) -> Fault:
    imported = None
    if place := fault["imported"]:
        imported = ImportedLine(str(place["file"]), int(place["line"]), str(place["text"]))
    line = int(fault["line"]) if fault["line"] else None
    return Fault(FaultKind(fault["kind"]), str(fault["detail"]), line, imported)


def _silent_end(reply: dict[str, Any]) -> Fault:
    exit_code = reply["exit_code"]
    if reply["stopped"]:
        return Fault(FaultKind(reply["stopped"]))
    if exit_code >= _FIRST_WINDOWS_CRASH:
        return Fault(FaultKind.CRASHED, f"0x{exit_code:X}")
    if exit_code < 0 and exit_code == -signal.SIGXCPU:
        return Fault(FaultKind.CPU)
    if exit_code < 0:
        return Fault(FaultKind.CRASHED, signal.strsignal(-exit_code) or str(-exit_code))
    return Fault(FaultKind.VANISHED)
