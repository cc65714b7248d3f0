"""Showing text that a learner wrote, or that the system gave."""

import shlex
import sys

# Control characters, bidirectional overrides and lone surrogates can all act on a terminal.
_UNPRINTABLE = dict.fromkeys(
    [
        *(code for code in range(0x20) if chr(code) not in "\t\n"),
        *range(0x7F, 0xA0),
        *range(0x2028, 0x202F),
        *range(0x2066, 0x206A),
        *range(0xD800, 0xE000),
    ],
    "\N{REPLACEMENT CHARACTER}",
)


def printable(text: str) -> str:
    return text.replace("\r\n", "\n").translate(_UNPRINTABLE)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def command_line(*words: str) -> str:
    """As they are to be typed in this system's shell."""
    if sys.platform == "win32":  # cmd knows only double quotes, and PowerShell takes them too.
        import subprocess

        return subprocess.list2cmdline(words)
    return shlex.join(words)


def reason(error: Exception) -> str:
    """The cause of a storage failure, without Python's error number."""
    return getattr(error, "strerror", None) or str(error)
