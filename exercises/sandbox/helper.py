"""The warm process. It loads the libraries named as arguments, then forks a warden per job.

Standard input is a socket on which each job's own socket arrives. When it closes, the app is
gone, and so is this process.
"""

import gc
import importlib
import os
import select
import signal
import socket
import sys
import threading


def main() -> None:
    control = socket.socket(fileno=os.dup(0))
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    _preload(sys.argv[1:], control)
    from exercises.sandbox import warden

    gc.freeze()  # Forks then share these pages instead of copying them at each collection.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as client:
            if os.fork() == 0:
                try:
                    control.close()
                    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                    warden.serve(client)
                finally:
                    os._exit(0)
    os._exit(0)


def _preload(modules: list[str], control: socket.socket) -> None:
    """Import the modules, but leave at once if the app does: scikit-learn takes a second."""
    loaded = threading.Event()

    def leave_with_the_app() -> None:
        hang_up = select.poll()
        hang_up.register(control, select.POLLHUP)
        while not loaded.wait(0.1):
            if hang_up.poll(0):
                os._exit(0)

    watcher = threading.Thread(target=leave_with_the_app, daemon=True)
    watcher.start()
    for module in modules:
        importlib.import_module(module)
    loaded.set()
    watcher.join()  # Forking is only safe with one thread.


if __name__ == "__main__":
    main()
