"""A spare's processes and pipes on Windows. `processes` has the same names for other systems."""

# mypy: ignore-errors
# (It checks as Linux, where these modules are empty.)
import _winapi
import ctypes
import msvcrt
import select
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from ctypes import wintypes

import psutil

_POLL_SECONDS = 0.001
_EXTENDED_LIMIT_INFORMATION = 9
_LIMIT_PROCESS_MEMORY, _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x100, 0x400, 0x2000
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA = 0x1, 0x100
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("user_time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priority_and_scheduling_class", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory_limit", ctypes.c_size_t),
        ("job_memory_limit_and_peaks", ctypes.c_size_t * 3),
    )


class ProcessGroup:
    """A job object. Only the app has its handle, so its processes end however the app does."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], cwd: str) -> None:
        pipe = subprocess.PIPE
        self.first: subprocess.Popen[bytes] = subprocess.Popen(
            command,
            env=environment,
            cwd=cwd,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            creationflags=subprocess.CREATE_NO_WINDOW,  # Nor the app's console, with its ctrl+c.
        )
        self._job = wintypes.HANDLE(_check(_kernel.CreateJobObjectW(None, None)))

    def take_charge(self, process: psutil.Process, more_bytes: int) -> None:
        """Of the process and all that it starts from now on."""
        limits = _JobLimits(
            flags=_LIMIT_PROCESS_MEMORY | _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE,
            process_memory_limit=process.memory_info().vms + more_bytes,
        )
        _check(
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            )
        )
        handle = _winapi.OpenProcess(_PROCESS_TERMINATE | _PROCESS_SET_QUOTA, False, process.pid)
        try:
            _check(_kernel.AssignProcessToJobObject(self._job, wintypes.HANDLE(handle)))
        finally:
            _winapi.CloseHandle(handle)

    def give_way(self, process: psutil.Process) -> None:
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)

    def is_ready_to_run(self, process: psutil.Process) -> bool:
        """Windows does not say. But at low priority it gives no time at all while the cores are
        busy, so the process gets its priority back, and one more chance to show that it works."""
        has_given_way = process.nice() != psutil.NORMAL_PRIORITY_CLASS
        if has_given_way:
            process.nice(psutil.NORMAL_PRIORITY_CLASS)
        return has_given_way

    def kill(self) -> None:
        self.first.kill()
        _kernel.TerminateJobObject(self._job, 1)

    def close(self) -> None:
        handle, self._job.value = self._job.value, None  # A late `kill` then does nothing.
        _winapi.CloseHandle(handle)


def readable(pipes: list[int], client: socket.socket, seconds: float) -> list[int]:
    """Here `select` takes only sockets, and nothing waits on a pipe."""
    deadline = time.monotonic() + seconds
    while True:
        ready = [pipe for pipe in pipes if _has_data_or_has_closed(pipe)]
        ready += select.select([client.fileno()], [], [], 0)[0]
        if ready or time.monotonic() >= deadline:
            return ready
        time.sleep(_POLL_SECONDS)


def _has_data_or_has_closed(pipe: int) -> bool:
    try:
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0] > 0
    except BrokenPipeError:
        return True


def _check(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
