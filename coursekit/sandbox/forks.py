"""A warm process: it loads slow libraries once, then forks a copy of itself for each client.

Its standard input is a socket on which each client's own socket arrives. When that closes,
whoever started the process is gone, and so is the process.
"""

import os
import select
import selectors
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NoReturn

Serve = Callable[[Callable[[], socket.socket]], object]
"""What a fork does. It is made ahead of time, and calls its argument to wait for its client."""
_URGENT, _CAN_WAIT = b"!", b"."
# On a busy machine these crawl, so the rest stay in line, where they cost nothing.
_MOST_UNHURRIED = 2
_TURN_SECONDS = 3  # So that a client that hangs holds up no others.
# Linux shares the cores among sessions first, so a low priority alone does not spare the seats.
_SECONDS_BETWEEN_TURNS = 0.3 / (os.cpu_count() or 1)
_SLOWER_WHEN_BUSY = 10


class ForkServer:
    """The way in to a warm process that somebody else keeps running."""

    def __init__(self, control: socket.socket) -> None:
        self.control = control

    @property
    def is_running(self) -> bool:
        return True

    def ensure_running(self) -> None:
        pass

    def admit(self, client: socket.socket, *, can_wait: bool = False) -> None:
        """Hand over a client's socket, without waiting for the process to be ready."""
        self.ensure_running()
        socket.send_fds(self.control, [_CAN_WAIT if can_wait else _URGENT], [client.fileno()])

    def close(self) -> None:
        self.control.close()


class WarmProcess(ForkServer):
    def __init__(
        self, arguments: Sequence[str], environment: Mapping[str, str], shared: Sequence[int] = ()
    ) -> None:
        """`arguments` are a module and its own. It inherits only the `shared` descriptors."""
        control, self._theirs = socket.socketpair()
        super().__init__(control)
        self._arguments, self._environment, self._shared = arguments, environment, shared
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def ensure_running(self) -> None:
        """A replacement reads the same socket, so those who hold its other end notice nothing."""
        if not self.is_running:
            self._process = subprocess.Popen(
                # -P and the root folder keep the user's own numpy.py or engine.py out.
                [sys.executable, "-P", "-m", *self._arguments],
                cwd="/",
                env=self._environment,
                stdin=self._theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=self._shared,
                start_new_session=True,
            )

    def close(self) -> None:
        super().close()
        self._theirs.close()
        if self._process:
            self._process.kill()
            self._process.wait()


def serve_forks(prepare: Callable[[], Serve], finish: Callable[[], None] | None = None) -> NoReturn:
    """Be the warm process. `prepare` does the loading, and returns what each fork is to do.

    `finish` loads what the first client does not need, while that client is being served.
    """
    control = socket.socket(fileno=os.dup(0))
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    prepared = threading.Event()
    watcher = threading.Thread(target=_leave_if_abandoned, args=(control, prepared), daemon=True)
    watcher.start()
    serve = prepare()
    prepared.set()
    watcher.join()  # Forking is only safe with one thread.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    _Dispatcher(control, serve, finish).run()
    os._exit(0)


class _Dispatcher:
    """Gives each client a fork. Those that can wait get one only a few at a time."""

    def __init__(
        self, control: socket.socket, serve: Serve, finish: Callable[[], None] | None
    ) -> None:
        self._control, self._serve, self._finish = control, serve, finish
        self._waiting: list[socket.socket] = []
        self._turn_ends: dict[socket.socket, float] = {}  # Of the forks of those that waited.
        self._next_turn = 0.0
        self._spare = self._fork()

    def run(self) -> None:
        while True:
            pause = self._seconds_until_turn()
            with selectors.PollSelector() as selector:
                for connection in self._connections():
                    selector.register(connection, selectors.EVENT_READ)
                ready = {key.fileobj for key, _events in selector.select(pause)}
            # Neither a waiting client nor a fork sends anything: ready means gone.
            for client in [client for client in self._waiting if client in ready]:
                self._waiting.remove(client)
                client.close()
            for fork, end in list(self._turn_ends.items()):
                if fork in ready or end <= time.monotonic():
                    del self._turn_ends[fork]
                    fork.close()
            if self._control in ready:
                haste, descriptors, *_unused = socket.recv_fds(self._control, 1, 1)
                if not descriptors:
                    return
                client = socket.socket(fileno=descriptors[0])
                if haste == _CAN_WAIT:
                    self._waiting.append(client)
                else:
                    self._hand_over(client, can_wait=False)
            elif self._seconds_until_turn() == 0:
                self._hand_over(self._waiting.pop(0), can_wait=True)

    def _seconds_until_turn(self) -> float | None:
        if not self._waiting:
            return None
        start = self._next_turn
        if len(self._turn_ends) >= _MOST_UNHURRIED:
            start = max(start, min(self._turn_ends.values()))
        return max(start - time.monotonic(), 0)

    def _connections(self) -> list[socket.socket]:
        return [self._control, *self._waiting, *self._turn_ends]

    def _hand_over(self, client: socket.socket, *, can_wait: bool) -> None:
        with client:
            try:
                ForkServer(self._spare).admit(client)
            except OSError:  # It was killed while it waited.
                self._spare.close()
                self._spare = self._fork(client)
                ForkServer(self._spare).admit(client)
        if can_wait:
            self._turn_ends[self._spare] = time.monotonic() + _TURN_SECONDS
            pause = _SECONDS_BETWEEN_TURNS * (_SLOWER_WHEN_BUSY if _is_busy() else 1)
            self._next_turn = time.monotonic() + pause
        else:
            self._spare.close()
        if self._finish:
            self._finish()
            self._finish = None
        self._spare = self._fork()

    def _fork(self, *not_for_it: socket.socket) -> socket.socket:
        """The fork keeps its end of this socket open for as long as it lives."""
        ours, theirs = socket.socketpair()
        if os.fork() == 0:
            try:
                for other in (ours, *self._connections(), *not_for_it):
                    other.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                self._serve(partial(_accept, theirs))
            finally:
                os._exit(0)
        theirs.close()
        return ours


def _is_busy() -> bool:
    """Whether far more threads want a core than there are cores. Only Linux tells that."""
    try:
        with open("/proc/loadavg", "rb") as load:
            return int(load.read().split()[3].partition(b"/")[0]) > 2 * (os.cpu_count() or 1)
    except OSError:
        return False


def _accept(parent: socket.socket) -> socket.socket:
    descriptors = socket.recv_fds(parent, 1, 1)[1]
    if not descriptors:
        raise SystemExit
    return socket.socket(fileno=descriptors[0])


def _leave_if_abandoned(control: socket.socket, prepared: threading.Event) -> None:
    """Loading can take seconds, and nobody may be waiting for it any more."""
    hang_up = select.poll()
    hang_up.register(control, select.POLLHUP)
    while not prepared.wait(0.1):
        if hang_up.poll(0):
            os._exit(0)
