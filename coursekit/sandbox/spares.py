"""The back end without fork, for Windows. Each job has a new Python, started before it comes.

Its supervisor is a thread of the app. The tests run it on Linux too.
"""

import contextlib
import os
import pickle
import select
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping, Sequence

import psutil

from coursekit.sandbox.job import END_REPORT, FaultKind, Request
from coursekit.sandbox.turns import Haste
from coursekit.sandbox.watch import ChildProcess, serve_client

if sys.platform == "win32":
    from coursekit.sandbox.windows import ProcessGroup, readable
else:
    from coursekit.sandbox.processes import ProcessGroup, readable

_TURN_SECONDS = 3  # So that a quiet client that hangs holds up no others.
_SECONDS_TO_TIDY = 1
_LOOK_SECONDS = 0.05
_CHUNK = 1 << 16


class Spares:
    def __init__(
        self, arguments: Sequence[str], environment: Mapping[str, str], count: int
    ) -> None:
        """`arguments` are a module and its own. `count` of them are kept ready."""
        self._command = [sys.executable, "-P", "-m", *arguments]
        self._environment, self._count = environment, count
        self._ready: deque[_Spare] = deque()
        self._supervisors: dict[socket.socket, threading.Thread] = {}
        self._busy: set[_Spare] = set()
        self._last_unhurried: threading.Thread | None = None
        self._lock = threading.Lock()
        self.is_running = True

    def ensure_running(self) -> None:
        with self._lock:
            for dead in [spare for spare in self._ready if spare.has_ended()]:
                self._ready.remove(dead)
                dead.close()
            while self.is_running and len(self._ready) < self._count:
                self._ready.append(_Spare(self._command, self._environment))

    def admit(self, client: socket.socket, haste: Haste = Haste.NOW) -> None:
        """Those that can wait go one at a time."""
        can_wait = haste is Haste.CAN_WAIT
        ours, ahead = client.dup(), self._last_unhurried if can_wait else None
        thread = threading.Thread(target=self._supervise, args=(ours, ahead), daemon=True)
        self._supervisors[ours] = thread
        if can_wait:
            self._last_unhurried = thread
        thread.start()

    def close(self) -> None:
        with self._lock:
            self.is_running = False
            while self._ready:
                self._ready.pop().close()
            for spare in self._busy:
                spare.kill()
        for client, thread in self._supervisors.copy().items():
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
            thread.join(_SECONDS_TO_TIDY)

    def _supervise(self, client: socket.socket, ahead: threading.Thread | None) -> None:
        # Whatever goes wrong, the client finds its socket closed, and says that it could not run.
        with contextlib.suppress(OSError, EOFError, pickle.PickleError, psutil.Error):
            if ahead:
                ahead.join(_TURN_SECONDS)
            if spare := self._take(client):
                self._serve(client, spare)
                self.ensure_running()  # Only now, so that its loading does not slow the job.
        with client, contextlib.suppress(OSError):
            client.shutdown(socket.SHUT_RDWR)  # Until it is greeted, it has a copy of this end.
        del self._supervisors[client]

    def _serve(self, client: socket.socket, spare: "_Spare") -> None:
        with self._lock:
            self._busy.add(spare)
        try:
            serve_client(client, spare)
        finally:
            with self._lock:
                self._busy.remove(spare)

    def _take(self, client: socket.socket) -> "_Spare | None":
        """One that has finished loading. None if the client has left by then."""
        self.ensure_running()
        with self._lock:
            if not self._ready:
                return None
            spare = self._ready.popleft()
        try:
            # A client sends nothing before it is greeted: ready means gone.
            while self.is_running and not select.select([client], [], [], 0)[0]:
                if spare.has_loaded(client):
                    return spare
        except BaseException:
            spare.close()
            raise
        with self._lock:
            if self.is_running:
                self._ready.appendleft(spare)
            else:
                spare.close()
        return None


class _Spare(ChildProcess):
    limits_own_cpu = False

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        # -P and the root folder keep the user's own numpy.py or engine.py out.
        self._group = ProcessGroup(command, environment, cwd=os.sep)
        self._popen: subprocess.Popen[bytes] = self._group.first
        assert self._popen.stdin and self._popen.stdout and self._popen.stderr  # noqa: PT018
        self._streams = (self._popen.stdin, self._popen.stdout, self._popen.stderr)
        self.job_fd, self.report_fd, self.output_fd = (one.fileno() for one in self._streams)
        self._greeting = b""

    def has_loaded(self, client: socket.socket) -> bool:
        """It waits a little. Whatever the libraries print as they load is dropped."""
        ready = self.readable([self.report_fd, self.output_fd], client, _LOOK_SECONDS)
        if self.output_fd in ready:
            os.read(self.output_fd, _CHUNK)
        if self.report_fd in ready:
            if not (data := os.read(self.report_fd, _CHUNK)):
                raise EOFError
            self._greeting += data
        if not self._greeting.endswith(END_REPORT.encode()):
            return False
        # In a virtual environment on Windows, the first process only starts the real Python.
        self.process = psutil.Process(int(self._greeting.split()[-2]))
        self.memory_at_start = self.process.memory_info().rss
        return True

    def start(self, request: Request, scratch: str | None) -> None:
        # The supervisor's look comes first, and names the line. This is for what it would miss.
        self._group.take_charge(self.process, 2 * request.limits.memory_bytes)
        self.tell((request.pickled_job, scratch))

    def readable(self, pipes: list[int], client: socket.socket, seconds: float) -> list[int]:
        return readable(pipes, client, seconds)

    def ask_to_stop(self, reason: FaultKind) -> None:
        with contextlib.suppress(OSError):  # It has just ended.
            self.tell(reason)

    def give_way(self, *, to_everything: bool = False) -> None:
        with contextlib.suppress(psutil.Error):
            self._group.give_way(self.process)

    def is_ready_to_run(self) -> bool:
        return self._group.is_ready_to_run(self.process)

    def has_ended(self, *, waits: bool = False) -> bool:
        self.exit_code = self._popen.wait() if waits else self._popen.poll()
        return self.exit_code is not None

    def kill(self) -> None:
        self._group.kill()

    def close(self) -> None:
        self.kill()
        self.has_ended(waits=True)
        self._group.close()
        for stream in self._streams:
            stream.close()
