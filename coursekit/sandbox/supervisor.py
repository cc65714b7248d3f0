"""Watches one job: forks its child, collects what it writes, and ends it at a limit."""

import contextlib
import itertools
import json
import os
import pickle
import select
import shutil
import signal
import socket
import tempfile
import time
from collections.abc import Callable

import psutil

from coursekit.sandbox import child, processes
from coursekit.sandbox.job import END_REPORT, MEGABYTE, FaultKind, Request

_MAX_REPORT_BYTES = 32 * MEGABYTE
_SECONDS_TO_REPORT = 0.5
_SECONDS_BETWEEN_LOOKS = 0.05
# Code that computes for longer gives way to quick checks and to keys, its own learner's or others'.
_SECONDS_AT_FULL_PRIORITY = 0.1
_LEAST_SHARE_OF_A_CORE = 0.05  # Code that uses less is waiting, not working.
_MOST_DESCRIPTORS = 4096  # A helper has about ten, and one for each job that waits.
_CHUNK = 1 << 16


def serve(accept: Callable[[], socket.socket], confiners: child.Confiners) -> None:
    """The child is forked first, so that it is ready when the job comes."""
    processes.keep_descendants()
    watch = _Watch(confiners)
    scratch = None
    try:
        with accept() as client, client.makefile("rb") as stream:
            client.sendall(b" ")
            # The request is pickled by our own client. Nothing from the child is ever unpickled.
            request: Request = pickle.load(stream)
            if request.is_unasked and not confiners.to_room:
                scratch = tempfile.mkdtemp(prefix="clasifica-")
            watch.start(request, scratch)
            while True:
                client.sendall(json.dumps(watch.reply(client)).encode() + b"\n")
                if not (watch.is_listening and stream.peek(1)):
                    return
                watch.resume(pickle.load(stream))
    finally:
        watch.end_everything()
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)


def _close_all_but(*kept: int) -> None:
    for low, high in itertools.pairwise([2, *sorted(kept), _MOST_DESCRIPTORS]):
        os.closerange(low + 1, high)


class _Watch:
    def __init__(self, confiners: child.Confiners) -> None:
        output_read, output_write = os.pipe()
        report_read, report_write = os.pipe()
        job_read, self.job_fd = os.pipe()
        self.has_full_share = confiners.to_room is not None
        if self.has_full_share:
            processes.take_own_share()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setpgid(0, 0)
                os.dup2(output_write, 1)
                os.dup2(output_write, 2)
                # Among the rest is the socket on which the client will arrive.
                _close_all_but(job_read, report_write)
                child.run(job_read, report_write, confiners)
            finally:
                os._exit(0)
        os.setpgid(self.pid, self.pid)  # Whichever of the two gets there first.
        for descriptor in (output_write, report_write, job_read):
            os.close(descriptor)
        # The child may leave descendants holding its pipes, so its end is heard as a signal.
        self.alive_fd, alive_write = os.pipe()
        os.set_blocking(alive_write, False)
        signal.set_wakeup_fd(alive_write)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self.output, self.reports = bytearray(), bytearray()
        self.output_fd = output_read
        self.pipes = {report_read: (self.reports, _MAX_REPORT_BYTES)}
        self.process = psutil.Process(self.pid)
        self.memory_at_start = psutil.Process().memory_info().rss
        self.stopped: FaultKind | None = None
        self.status: int | None = None
        self.cpu_before_turn = 0.0

    def start(self, request: Request, scratch: str | None) -> None:
        self.limits, self.is_session = request.limits, request.is_session
        self.pipes[self.output_fd] = (self.output, self.limits.output_bytes)
        self.has_given_way = request.is_quiet or (request.is_unasked and not request.is_follow_up)
        self._tell_child((request.pickled_job, scratch))
        if self.has_given_way:
            processes.give_way(self.pid, to_everything=request.is_quiet)

    def resume(self, pickled_message: bytes) -> None:
        self.output.clear()
        self.reports.clear()
        self.cpu_before_turn += self._cpu_seconds()
        self.process.resume()
        self._tell_child(pickled_message)

    def reply(self, client: socket.socket) -> object:
        """When the job has ended, or a session's turn has."""
        self._until_done(client)
        if self.is_listening:
            self.process.suspend()  # Between turns no limit runs, so neither may its threads.
        else:
            self._kill()
        if self.status is None and not self._has_said_all:
            # Freeing its memory takes milliseconds, which a finished job need not wait for.
            self.status = os.waitpid(self.pid, 0)[1]
        for descriptor in select.select(list(self.pipes), [], [], 0)[0]:
            self._read(descriptor)  # One read empties a pipe.
        return {
            "output": self.output.decode(errors="replace"),
            "reports": self.reports.decode(errors="replace").removesuffix(END_REPORT),
            "finished": self._has_said_all,
            "is_listening": self.is_listening,
            "stopped": self.stopped,
            "exit_code": os.waitstatus_to_exitcode(self.status or 0),
        }

    @property
    def is_listening(self) -> bool:
        return self.is_session and self._has_said_all and not self.stopped and self.status is None

    def _tell_child(self, message: object) -> None:
        with open(self.job_fd, "wb", closefd=False) as stream:
            pickle.dump(message, stream)

    def end_everything(self) -> None:
        if self.status is None:
            self._kill()
            os.waitpid(self.pid, 0)
        processes.end_descendants()

    def _until_done(self, client: socket.socket) -> None:
        self.last_wall_check = (time.monotonic(), 0.0)
        self.deadline = time.monotonic() + self.limits.wall_seconds
        next_look = time.monotonic() + _SECONDS_AT_FULL_PRIORITY
        while not (self._has_said_all or self._has_ended()):
            now = time.monotonic()
            if now >= self.deadline and self.stopped:
                return
            with contextlib.suppress(psutil.Error):  # It has just ended.
                if now >= self.deadline:
                    self._at_wall_limit()
                if now >= next_look:
                    next_look = now + _SECONDS_BETWEEN_LOOKS
                    self._look_at_usage()
            remaining = max(min(self.deadline, next_look) - now, 0)
            watched = [client.fileno(), self.alive_fd, *self.pipes]
            ready = select.select(watched, [], [], remaining)[0]
            if client.fileno() in ready:  # The client cancelled, or died.
                return
            for descriptor in ready:
                if descriptor == self.alive_fd:
                    os.read(self.alive_fd, _CHUNK)
                else:
                    self._read(descriptor)

    @property
    def _has_said_all(self) -> bool:
        return self.reports.endswith(END_REPORT.encode())

    def _cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2]) - self.cpu_before_turn

    def _look_at_usage(self) -> None:
        if not self.has_given_way and self._cpu_seconds() >= _SECONDS_AT_FULL_PRIORITY:
            self.has_given_way = True
            processes.give_way(self.pid)
        if self.has_given_way and self.has_full_share:
            self.has_full_share = not processes.reduce_share()
        if self.is_session and self._cpu_seconds() > self.limits.cpu_seconds + _SECONDS_TO_REPORT:
            self._stop(FaultKind.CPU)
        # On Linux the child's own limit comes first. macOS refuses that one, or ignores it.
        if self.process.memory_info().rss > self.memory_at_start + self.limits.memory_bytes:
            self._stop(FaultKind.MEMORY)

    def _at_wall_limit(self) -> None:
        """Only a sleeper is stopped. Code that works, or waits for a core, has the CPU limit."""
        then, used_then = self.last_wall_check
        now, used = self.last_wall_check = (time.monotonic(), self._cpu_seconds())
        is_working = used - used_then > _LEAST_SHARE_OF_A_CORE * (now - then)
        if is_working or processes.is_ready_to_run(self.pid):
            self.deadline = now + _SECONDS_TO_REPORT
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

    def _kill(self) -> None:
        processes.kill_job(self.pid)
        if self.status is None:  # It may have left its own process group.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
