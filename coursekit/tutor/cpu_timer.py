"""Interrupts work on the main thread once it has used its share of CPU time."""

import _thread
import math
import signal
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

T = TypeVar("T")
# Windows counts CPU time in ticks of 1/64 s, and charges a whole one to whoever is running.
_TICK_SECONDS = 1 / 64


class TooSlow(BaseException):
    """Not an Exception, so that the work's own `except Exception` does not hide it."""


def run_within(seconds: float, work: Callable[[], T]) -> T:
    """Raises TooSlow inside `work`, again and again if that catches it."""
    set_timer = _timer()
    try:
        set_timer(seconds)
        return work()
    finally:
        set_timer(0)


@cache
def _timer() -> Callable[[float], object]:
    if not hasattr(signal, "setitimer"):
        return _ThreadTimer().set
    signal.signal(signal.SIGVTALRM, _interrupt)
    return lambda seconds: signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


def _interrupt(*details: object) -> None:
    raise TooSlow


class _ThreadTimer:
    """For Windows. It would not do everywhere: a room's code cannot start a thread."""

    def __init__(self) -> None:
        self._deadline = math.inf
        signal.signal(signal.SIGINT, self._interrupt_if_late)
        threading.Thread(target=self._watch, daemon=True).start()

    def set(self, seconds: float) -> None:
        self._deadline = time.process_time() + seconds + _TICK_SECONDS if seconds else math.inf

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS / 2)
            if time.process_time() > self._deadline:
                _thread.interrupt_main(signal.SIGINT)

    def _interrupt_if_late(self, *details: object) -> None:
        if time.process_time() > self._deadline:  # The work may have ended in the meantime.
            raise TooSlow
