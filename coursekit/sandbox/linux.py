"""System calls of Linux that Python's library lacks."""

import ctypes
import itertools
import os

_PR_CAPBSET_DROP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 24, 36, 38
_CAPABILITY_VERSION_3 = 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)


def drop_capabilities() -> None:
    """Give up root's privileges, in this thread and all that it starts. There is no way back."""
    for capability in itertools.count():
        if _prctl(_PR_CAPBSET_DROP, capability):  # Past the last one, or it has no right to.
            break
    _check(_prctl(_PR_SET_NO_NEW_PRIVS, 1))  # Or root would regain them by starting a program.
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    empty_sets = (ctypes.c_uint32 * 6)()  # Effective, permitted and inheritable, in two halves.
    _check(_libc.capset(header, empty_sets))


def adopt_orphans() -> None:
    """A descendant whose parent ends becomes this process's child, whatever its session."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def _prctl(option: int, value: int) -> int:
    return int(_libc.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0))))


def _check(result: int) -> None:
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
