"""A child that was not forked: `spare KIND` loads the libraries, runs one job, and ends.

Messages come on standard input. Reports go to standard output, after a greeting that has this
process's ID. What the code prints goes to standard error.
"""

import contextlib
import os
import pickle
import queue
import sys
import threading
from typing import Any

from coursekit.sandbox import child, helper
from coursekit.sandbox.job import END_REPORT, FaultKind, Job, Limits


class _ThreadLink:
    """Without signals, the supervisor keeps the limits, and a thread here listens for its word."""

    def __init__(self, job_fd: int, report_fd: int) -> None:
        self._job_fd, self._report_fd = job_fd, report_fd
        self._messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._reporting = threading.RLock()
        self._stop: child.Stop | None = None
        self._main_thread = threading.get_ident()

    def prepare(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        os.write(self._report_fd, f"\n{os.getpid()} {END_REPORT}".encode())

    def receive(self) -> Any:
        return self._messages.get()

    def apply_limits(self, job: Job, stop: child.Stop) -> None:
        self._stop = stop

    def begin_turn(self, limits: Limits) -> None:
        """The supervisor counts each turn's time."""

    def uninterrupted(self) -> contextlib.AbstractContextManager[object]:
        return self._reporting

    def _listen(self) -> None:
        try:
            with open(self._job_fd, "rb") as supervisor:
                while not isinstance(message := pickle.load(supervisor), FaultKind):
                    self._messages.put(message)
            with self._reporting:  # Never given back, so this report is the last.
                if self._stop:
                    self._stop(message, sys._current_frames()[self._main_thread])
        finally:
            os._exit(1)


def main(kind: str) -> None:
    job_fd, report_fd = os.dup(0), os.dup(1)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    helper.load(kind)
    try:
        child.run(_ThreadLink(job_fd, report_fd), report_fd, child.Confiners())
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
