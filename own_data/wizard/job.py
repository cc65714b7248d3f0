"""Slow work on a thread of its own, which tells its progress and can be cancelled."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from own_data.request import Progress

Result = TypeVar("Result")


class _CancelledError(Exception):
    pass


class Job(Generic[Result]):
    def __init__(self, work: Callable[[Progress], Result], on_change: Callable[[], object]) -> None:
        """`on_change` is called on the job's thread."""
        self.task, self.share = "", 0.0
        self.outcome: Result | Exception | None = None
        self._work, self._on_change, self._is_cancelled = work, on_change, False
        # A daemon, so that quitting need not wait for a fit.
        self.thread = threading.Thread(target=self._run, daemon=True)

    def cancel(self) -> None:
        """The work stops when it next tells its progress."""
        self._is_cancelled = True

    def _run(self) -> None:
        try:
            self.outcome = self._work(self._tell)
        except Exception as error:
            self.outcome = error
        if not self._is_cancelled:
            self._on_change()

    def _tell(self, task: str, share: float) -> None:
        if self._is_cancelled:
            raise _CancelledError
        if (task, share) != (self.task, self.share):  # A fit tells the same thing at each step.
            self.task, self.share = task, share
            self._on_change()
