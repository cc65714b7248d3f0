"""Watches one job: forks its child, collects what it writes, and ends it at a limit."""

import contextlib
import json
import math
import os
import pickle
import select
import signal
import socket
import tempfile
import time
from collections.abc import Callable

import psutil

from coursekit.sandbox import child
from coursekit.sandbox.job import END_REPORT, MEGABYTE, FaultKind, Job

_MAX_REPORT_BYTES = 32 * MEGABYTE
_SECONDS_TO_REPORT = 0.5
# Code that computes for longer gives way to quick checks and to keys, its own learner's or others'.
_SECONDS_AT_FULL_PRIORITY = 0.1
_LOWEST_PRIORITY = 19
_CHUNK = 1 << 16


def serve(client: socket.socket, confine: Callable[[str], None] | None = None) -> None:
    client.sendall(b" ")
    # The job is pickled by our own client. Nothing from the child is ever unpickled.
    with client.makefile("rb") as stream:
        job: Job = pickle.load(stream)
    if job.is_unasked:
        os.nice(_LOWEST_PRIORITY)
    with contextlib.ExitStack() as cleanup:
        folder = os.path.dirname(job.path)
        if job.is_unasked and not confine:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="clasifica-"))
        with contextlib.suppress(OSError):
            os.chdir(folder)
        reply = _run(job, client, confine)
    try:
        client.sendall(json.dumps(reply).encode())
        client.close()
    finally:
        with contextlib.suppress(ChildProcessError):
            os.wait()


def _run(
    job: Job, client: socket.socket, confine: Callable[[str], None] | None
) -> dict[str, object]:
    output_read, output_write = os.pipe()
    report_read, report_write = os.pipe()
    alive_read, alive_write = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.setpgid(0, 0)
            client.close()
            os.dup2(output_write, 1)
            os.dup2(output_write, 2)
            for descriptor in (output_read, output_write, report_read, alive_read, alive_write):
                os.close(descriptor)
            child.run(job, report_write, confine)
        finally:
            os._exit(0)
    os.close(output_write)
    os.close(report_write)
    # The child may leave descendants holding its pipes, so its end is heard as a signal.
    os.set_blocking(alive_write, False)
    signal.set_wakeup_fd(alive_write)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    watch = _Watch(job, pid, output_read, report_read)
    try:
        watch.until_done(client, alive_read)
    finally:
        exit_code = watch.end()
    return {
        "output": watch.output.decode(errors="replace"),
        "reports": watch.reports.decode(errors="replace").removesuffix(END_REPORT),
        "finished": watch.has_said_all,
        "stopped": watch.stopped,
        "exit_code": exit_code,
    }


class _Watch:
    def __init__(self, job: Job, pid: int, output_fd: int, report_fd: int) -> None:
        self.job, self.pid = job, pid
        self.output, self.reports = bytearray(), bytearray()
        self.pipes = {
            output_fd: (self.output, job.limits.output_bytes),
            report_fd: (self.reports, _MAX_REPORT_BYTES),
        }
        self.deadline = time.monotonic() + job.limits.wall_seconds
        self.demotion = time.monotonic() + _SECONDS_AT_FULL_PRIORITY
        self.stopped: FaultKind | None = None
        self.status: int | None = None

    def until_done(self, client: socket.socket, alive_fd: int) -> None:
        while not (self.has_said_all or self._has_ended()):
            now = time.monotonic()
            if now >= self.demotion:
                self._demote()
            if now >= self.deadline:
                if self.stopped:
                    return
                self._at_wall_limit()
                continue
            remaining = min(self.deadline, self.demotion) - now
            ready = select.select([client.fileno(), alive_fd, *self.pipes], [], [], remaining)[0]
            if client.fileno() in ready:  # The client cancelled, or died.
                return
            for descriptor in ready:
                if descriptor == alive_fd:
                    os.read(alive_fd, _CHUNK)
                else:
                    self._read(descriptor)

    def end(self) -> int:
        """Kill the child and all that it started, and return its exit code."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        if self.status is None:
            os.kill(self.pid, signal.SIGKILL)
            # Freeing its memory takes milliseconds, which a finished job need not wait for.
            self.status = 0 if self.has_said_all else os.waitpid(self.pid, 0)[1]
        for descriptor in list(self.pipes):
            if select.select([descriptor], [], [], 0)[0]:
                self._read(descriptor)  # One read empties a pipe.
        return os.waitstatus_to_exitcode(self.status)

    @property
    def has_said_all(self) -> bool:
        return self.reports.endswith(END_REPORT.encode())

    def _demote(self) -> None:
        if sum(psutil.Process(self.pid).cpu_times()[:2]) < _SECONDS_AT_FULL_PRIORITY:
            self.demotion = time.monotonic() + _SECONDS_AT_FULL_PRIORITY / 2
            return
        self.demotion = math.inf
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PGRP, self.pid, _LOWEST_PRIORITY)

    def _at_wall_limit(self) -> None:
        """Only a sleeper is stopped. Code that waits its turn for a core has the CPU limit."""
        if psutil.Process(self.pid).status() == psutil.STATUS_RUNNING:
            self.deadline = time.monotonic() + _SECONDS_TO_REPORT
        else:
            self._stop(FaultKind.WALL)

    def _has_ended(self) -> bool:
        pid, status = os.waitpid(self.pid, os.WNOHANG)
        if pid:
            self.status = status
        return bool(pid)

    def _read(self, descriptor: int) -> None:
        collected, limit = self.pipes[descriptor]
        data = os.read(descriptor, _CHUNK)
        if not data:
            del self.pipes[descriptor]
        elif len(collected) <= limit:
            collected += data
            if len(collected) > limit:
                self._stop(FaultKind.FLOOD)

    def _stop(self, reason: FaultKind) -> None:
        if self.stopped is None:
            self.stopped = reason
            self.deadline = time.monotonic() + _SECONDS_TO_REPORT
            if self.status is None:
                os.kill(self.pid, child.STOP_SIGNALS[reason])
