"""Both ends of starting a seat: the server's request, and the fork that answers it."""

import asyncio
import contextlib
import fcntl
import json
import os
import resource
import signal
import socket
import struct
import sys
import termios
import tty
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from classroom.learner.home import log_error
from classroom.workshop import limits
from classroom.workshop.participant import lock_path
from classroom.workshop.room import hold
from coursekit.sandbox.forks import ForkServer

_LONGEST_MESSAGE = 1 << 16


@dataclass(frozen=True)
class AppRequest:
    home: str
    environment: dict[str, str]
    export_command: str


def run_in_fork(accept: Callable[[], socket.socket], run_app: Callable[[AppRequest], int]) -> None:
    """In the fork: move into the terminal that the server sends, and run the app there."""
    server = accept()
    message, (terminal,), *_unused = socket.recv_fds(server, _LONGEST_MESSAGE, 1)
    request = AppRequest(**json.loads(message))
    server.send(str(os.getpid()).encode())
    os.login_tty(terminal)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        # The old streams remember what they were: not a terminal.
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False)
        vars(sys).update({name: stream, f"__{name}__": stream})
    os.environ.pop("LANG", None)
    os.environ.update(request.environment)
    with contextlib.suppress(ValueError):  # The instructor's own limit is lower.
        resource.setrlimit(resource.RLIMIT_DATA, (limits.SEAT_BYTES, limits.SEAT_BYTES))
    # After a restart, the last server's seat may still be saving.
    hold(lock_path(Path(request.home)), wait=True)
    try:
        exit_code = run_app(request)
    except Exception:
        log_error(Path(request.home))
        return
    with contextlib.suppress(OSError):  # The server has been killed.
        server.send(str(exit_code).encode())


class AppProcess:
    """In the server: a seat, and the near end of its terminal."""

    def __init__(self, warm: ForkServer, request: AppRequest, size: tuple[int, int]) -> None:
        """Raises OSError."""
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[int | None] = self._loop.create_future()
        """The exit code, or None if it was killed or crashed."""
        self._said: list[int] = []  # Its process ID, then its exit code.
        with contextlib.ExitStack() as unneeded, contextlib.ExitStack() as on_failure:
            self.terminal, far_end = os.openpty()
            on_failure.callback(os.close, self.terminal)
            unneeded.callback(os.close, far_end)
            self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            on_failure.enter_context(self._line)
            unneeded.enter_context(theirs)
            _make_raw(far_end)
            self.resize(*size)
            socket.send_fds(self._line, [json.dumps(asdict(request)).encode()], [far_end])
            warm.admit(theirs)
            on_failure.pop_all()
        os.set_blocking(self.terminal, False)
        self._loop.add_reader(self._line, self._hear)

    def resize(self, width: int, height: int) -> None:
        size = struct.pack("4H", min(height, 0xFFFF), min(width, 0xFFFF), 0, 0)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, size)

    async def end(self) -> None:
        """Let it save and leave, and kill it if it will not."""
        for number in (signal.SIGHUP, signal.SIGKILL):
            while not (self._said or self.ended.done()):  # It has yet to be forked.
                await asyncio.sleep(0.02)
            if not self.ended.done():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(self._said[0], number)
                await asyncio.wait([self.ended], timeout=limits.SECONDS_TO_LEAVE)

    def _hear(self) -> None:
        with contextlib.suppress(OSError):
            if message := self._line.recv(_LONGEST_MESSAGE):
                self._said.append(int(message))
                return
        self._loop.remove_reader(self._line)
        self._line.close()
        self.ended.set_result(self._said[1] if len(self._said) > 1 else None)


def _make_raw(terminal: int) -> None:
    """So that keys typed before the app starts are neither echoed nor taken as signals."""
    tty.setraw(terminal)
    modes = termios.tcgetattr(terminal)
    modes[tty.OFLAG] |= termios.OPOST | termios.ONLCR
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
