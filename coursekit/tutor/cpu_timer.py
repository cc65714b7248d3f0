"""Interrupts work on the main thread once it has used its share of CPU time."""

import _thread
import math
import signal
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache
from types import FrameType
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
        return _timed(work)
    finally:
        set_timer(0)


def _timed(work: Callable[[], T]) -> T:
    return work()


@cache
def _timer() -> Callable[[float], object]:
    if not hasattr(signal, "setitimer"):
        return _ThreadTimer().set
    signal.signal(signal.SIGVTALRM, _interrupt)
    return lambda seconds: signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)


def _interrupt(number: int, frame: FrameType | None) -> None:
    # A signal that came just as the work ended must not keep the timer from being stopped.
    if any(outer.f_code is _timed.__code__ for outer, _line in traceback.walk_stack(frame)):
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

    def _interrupt_if_late(self, number: int, frame: FrameType | None) -> None:
        if time.process_time() > self._deadline:  # Other work may have begun in the meantime.
            _interrupt(number, frame)
