"""A job's processes as the supervisor sees them. What differs between systems is here."""

import contextlib
import os
import signal
import sys
import time

import psutil

from coursekit.sandbox import linux

IS_LINUX = sys.platform == "linux"
_LOWEST_PRIORITY = 19
_REDUCED_SHARE = 10  # A ninth of a seat's. The supervisor, which ends the job, has no more.
_MOST_SWEEPS = 100


def keep_descendants() -> None:
    if IS_LINUX:
        linux.adopt_orphans()


def kill_job(pid: int) -> None:
    """The child, its process group and, where orphans cannot be adopted, its family tree."""
    if not IS_LINUX:
        _kill_descendants()
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def end_descendants() -> None:
    """Call it after waiting for the child. Any that are left then had quit its process group."""
    with contextlib.suppress(ChildProcessError):
        for _sweep in range(_MOST_SWEEPS):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
            _kill_descendants()
            time.sleep(0.01)


def _kill_descendants() -> None:
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()


def is_ready_to_run(pid: int) -> bool:
    """Only Linux can tell. On macOS, psutil calls every live process running."""
    return IS_LINUX and psutil.Process(pid).status() == psutil.STATUS_RUNNING


def give_way(pid: int, *, to_everything: bool = False) -> None:
    """Lower a job's priority, perhaps even below that of other jobs that have given way."""
    with contextlib.suppress(OSError):
        os.setpriority(os.PRIO_PGRP, pid, _LOWEST_PRIORITY)
        if to_everything and IS_LINUX:
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


def take_own_share() -> None:
    """Linux shares the cores among sessions first, and each seat is one. Left in the helper's,
    all the checks of a busy room would have one seat's share between them."""
    os.setsid()


def reduce_share() -> bool:
    """After `take_own_share`. False if it must be asked again."""
    try:
        with open("/proc/self/autogroup", "wb", buffering=0) as share:
            share.write(b"%d" % _REDUCED_SHARE)
    except BlockingIOError:  # The kernel allows ten such changes a second.
        return False
    except OSError:  # This kernel does not group by session.
        pass
    return True
