"""A forked child's limits. The kernel keeps them, and each arrives as a signal."""

import contextlib
import os
import pickle
import resource
import select
import signal
from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType
from typing import Any

from coursekit.sandbox.child import Stop
from coursekit.sandbox.job import FaultKind, Job, Limits
from coursekit.sandbox.rehearsal import rehearse

# Until then, the job before this one needs the core. In a busy room the next has come by then.
_SECONDS_BEFORE_REHEARSAL = 0.2
STOP_SIGNALS = {
    FaultKind.CPU: signal.SIGPROF,
    FaultKind.WALL: signal.SIGALRM,
    FaultKind.FLOOD: signal.SIGUSR1,
    FaultKind.MEMORY: signal.SIGUSR2,
}


class SignalLink:
    def __init__(self, job_fd: int, memory_at_start: int) -> None:
        """Counting from what is loaded suits both helpers, and macOS refuses any limit below it."""
        self._supervisor, self._memory_at_start = os.fdopen(job_fd, "rb"), memory_at_start
        self._is_reporting = False
        self._put_off: Callable[[], object] | None = None

    def prepare(self) -> None:
        if not select.select([self._supervisor], [], [], _SECONDS_BEFORE_REHEARSAL)[0]:
            rehearse()

    def receive(self) -> Any:
        return pickle.load(self._supervisor)

    def apply_limits(self, job: Job, stop: Stop) -> None:
        for kind, number in STOP_SIGNALS.items():
            signal.signal(number, partial(self._on_signal, stop, kind))
        _apply(job.limits, self._memory_at_start, is_session=job.session is not None)

    def begin_turn(self, limits: Limits) -> None:
        signal.setitimer(signal.ITIMER_PROF, limits.cpu_seconds)

    @contextlib.contextmanager
    def uninterrupted(self) -> Iterator[None]:
        self._is_reporting = True
        try:
            yield
        finally:
            self._is_reporting = False
        put_off, self._put_off = self._put_off, None
        if put_off:
            put_off()

    def _on_signal(self, stop: Stop, kind: FaultKind, number: int, frame: FrameType | None) -> None:
        if self._is_reporting:
            self._put_off = partial(stop, kind, None)
        else:
            stop(kind, frame)


def _apply(limits: Limits, memory_at_start: int, *, is_session: bool) -> None:
    memory = memory_at_start + limits.memory_bytes
    # The timer's handler cannot run inside one long C call, so the kernel stands behind it.
    last_second = int(limits.cpu_seconds) + 1
    for which, soft, hard in (
        (resource.RLIMIT_AS, memory, memory),
        (resource.RLIMIT_CPU, last_second, last_second + 1),
        (resource.RLIMIT_FSIZE, limits.file_bytes, limits.file_bytes),
        (resource.RLIMIT_CORE, 0, 0),
    ):
        if is_session and which == resource.RLIMIT_CPU:
            continue  # It would add up the turns, so the supervisor stands there instead.
        ceiling = resource.getrlimit(which)[1]
        if ceiling != resource.RLIM_INFINITY:
            soft, hard = min(soft, ceiling), min(hard, ceiling)
        with contextlib.suppress(ValueError, OSError):  # macOS; the supervisor watches too.
            resource.setrlimit(which, (soft, hard))
    signal.setitimer(signal.ITIMER_PROF, limits.cpu_seconds)
