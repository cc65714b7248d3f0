"""A forked child's limits. The kernel keeps them, and each arrives as a signal."""

import contextlib
import os
import pickle
import resource
import signal
from collections.abc import Iterator
from functools import partial
from types import FrameType
from typing import Any

import psutil

from coursekit.sandbox.child import Stop
from coursekit.sandbox.job import FaultKind, Job, Limits

STOP_SIGNALS = {
    FaultKind.CPU: signal.SIGPROF,
    FaultKind.WALL: signal.SIGALRM,
    FaultKind.FLOOD: signal.SIGUSR1,
    FaultKind.MEMORY: signal.SIGUSR2,
}


class SignalLink:
    def __init__(self, job_fd: int) -> None:
        self._supervisor = os.fdopen(job_fd, "rb")

    def prepare(self) -> None:
        # Counting from what is loaded suits both helpers, and macOS refuses any limit below it.
        self._memory_at_start = psutil.Process().memory_info().vms

    def receive(self) -> Any:
        return pickle.load(self._supervisor)

    def apply_limits(self, job: Job, stop: Stop) -> None:
        for kind, number in STOP_SIGNALS.items():
            signal.signal(number, partial(_on_signal, stop, kind))
        _apply(job.limits, self._memory_at_start, is_session=job.session is not None)

    def begin_turn(self, limits: Limits) -> None:
        signal.setitimer(signal.ITIMER_PROF, limits.cpu_seconds)

    @contextlib.contextmanager
    def uninterrupted(self) -> Iterator[None]:
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS.values())
        yield
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _on_signal(stop: Stop, kind: FaultKind, number: int, frame: FrameType | None) -> None:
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
