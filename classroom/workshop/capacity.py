"""How many seats this machine has room for, by each thing that could run out."""

import os
import resource
from pathlib import Path

import psutil

from coursekit.i18n import _
from coursekit.sandbox.job import MEGABYTE

_SHARED_BYTES, _SEAT_BYTES = 400 * MEGABYTE, 45 * MEGABYTE
_SEATS_A_CORE = 25
_SPARE = 50
_FILES_A_SEAT = 3  # In the server: the connection, the terminal and the line to the seat.
_TASKS_A_SEAT = 8  # Its threads, and a check's two processes.


def seats_by_resource() -> dict[str, int]:
    seats = {
        _("free memory"): (psutil.virtual_memory().available - _SHARED_BYTES) // _SEAT_BYTES,
        _("processor cores"): len(os.sched_getaffinity(0)) * _SEATS_A_CORE,
    }
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    tasks = resource.getrlimit(resource.RLIMIT_NPROC)[0]
    for name, limit, each in (
        ("ulimit -Hn", files, _FILES_A_SEAT),
        ("ulimit -u", tasks, _TASKS_A_SEAT),
    ):
        if limit != resource.RLIM_INFINITY:
            seats[name] = (limit - _SPARE) // each
    terminals = Path("/proc/sys/kernel/pty")
    if terminals.is_dir():
        most, used = (int((terminals / name).read_text()) for name in ("max", "nr"))
        seats[_("pseudo-terminals")] = most - used
    return {name: max(count, 0) for name, count in seats.items()}
