"""A warm process: it loads slow libraries once, then forks a copy of itself for each client.

Its standard input is a socket on which each client's own socket arrives. When that closes,
whoever started the process is gone, and so is the process.
"""

import os
import select
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NoReturn

Serve = Callable[[Callable[[], socket.socket]], object]
"""What a fork does. It is made ahead of time, and calls its argument to wait for its client."""


class ForkServer:
    """The way in to a warm process that somebody else keeps running."""

    def __init__(self, control: socket.socket) -> None:
        self.control = control

    @property
    def is_running(self) -> bool:
        return True

    def ensure_running(self) -> None:
        pass

    def admit(self, client: socket.socket) -> None:
        """Hand over a client's socket, without waiting for the process to be ready."""
        self.ensure_running()
        socket.send_fds(self.control, [b"j"], [client.fileno()])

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


def serve_forks(prepare: Callable[[], Serve]) -> NoReturn:
    """Be the warm process. `prepare` does the loading, and returns what each fork is to do."""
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
    spare = _fork_spare(serve, [control])
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as client:
            try:
                spare.admit(client)
            except OSError:  # It was killed while it waited.
                spare.close()
                spare = _fork_spare(serve, [control, client])
                spare.admit(client)
        spare.close()
        spare = _fork_spare(serve, [control])
    os._exit(0)


def _fork_spare(serve: Serve, not_for_it: Sequence[socket.socket]) -> ForkServer:
    ours, theirs = socket.socketpair()
    if os.fork() == 0:
        try:
            for other in (ours, *not_for_it):
                other.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            serve(partial(_accept, theirs))
        finally:
            os._exit(0)
    theirs.close()
    return ForkServer(ours)


def _accept(parent: socket.socket) -> socket.socket:
    with parent:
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
