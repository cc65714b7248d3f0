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
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NoReturn

from coursekit.sandbox.turns import Haste, Turns

Serve = Callable[[Callable[[], socket.socket]], object]
"""What a fork does. It is made ahead of time, and calls its argument to wait for its client."""
# Making the next fork would slow a job down, so that waits this long for it to end.
_SECONDS_OF_A_QUICK_JOB = 0.025


class ForkServer:
    """The way in to a warm process that somebody else keeps running."""

    def __init__(self, control: socket.socket) -> None:
        self.control = control

    @property
    def is_running(self) -> bool:
        return True

    def ensure_running(self) -> None:
        pass

    def admit(self, client: socket.socket, haste: Haste = Haste.NOW) -> None:
        """Hand over a client's socket, without waiting for the process to be ready."""
        self.ensure_running()
        socket.send_fds(self.control, [haste], [client.fileno()])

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

    `finish` loads the rest while a second client is served. There may never be one.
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
    """Gives each client a fork, when its turn comes."""

    def __init__(
        self, control: socket.socket, serve: Serve, finish: Callable[[], None] | None
    ) -> None:
        self._control, self._serve, self._finish = control, serve, finish
        self._turns = Turns()
        self._served = 0
        self._spare = self._fork()

    def run(self) -> None:
        turns = self._turns
        while True:
            ready = _await_any(self._connections(), turns.seconds_until_next())
            turns.forget(ready)
            if self._control in ready:
                haste, descriptors, *_unused = socket.recv_fds(self._control, 1, 1)
                if not descriptors:
                    return
                client = socket.socket(fileno=descriptors[0])
                if haste == Haste.NOW:
                    self._hand_over(client).close()
                    self._make_ready()
                else:
                    turns.join(client, Haste(haste))
            elif turns.seconds_until_next() == 0:
                turns.give_next(self._hand_over)
                if turns.seconds_until_next() is None:
                    _await_any([self._control, self._spare], _SECONDS_OF_A_QUICK_JOB)
                self._make_ready()

    def _connections(self) -> list[socket.socket]:
        return [self._control, *self._turns.connections]

    def _hand_over(self, client: socket.socket) -> socket.socket:
        """Returns the socket of the fork that has the client now."""
        with client:
            try:
                ForkServer(self._spare).admit(client)
            except OSError:  # It was killed while it waited.
                self._spare.close()
                self._spare = self._fork(client)
                ForkServer(self._spare).admit(client)
        return self._spare

    def _make_ready(self) -> None:
        self._served += 1
        if self._finish and self._served == 2:
            self._finish()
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


def _await_any(connections: Sequence[socket.socket], seconds: float | None) -> set[object]:
    with selectors.PollSelector() as selector:
        for connection in connections:
            selector.register(connection, selectors.EVENT_READ)
        return {key.fileobj for key, _events in selector.select(seconds)}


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
