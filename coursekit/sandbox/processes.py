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
    with contextlib.suppress(OSError):
        if os.getpgrp() == os.getpid():  # A group's leader cannot begin a session.
            os.setpgid(0, os.getsid(0))
        os.setsid()


def give_up_share(pid: int) -> bool:
    """For a job that has taken its own. False if it must be asked again."""
    try:
        if IS_LINUX and os.getsid(pid) == pid:
            with open(f"/proc/{pid}/autogroup", "wb", buffering=0) as share:
                share.write(b"%d" % _LOWEST_PRIORITY)
    except BlockingIOError:  # The kernel allows ten such changes a second.
        return False
    except OSError:  # It has ended, or this kernel does not group by session.
        pass
    return True
