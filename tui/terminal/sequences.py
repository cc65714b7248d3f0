"""Cuts what a terminal sends into typed text, whole escape sequences and pastes.

A network delivers bytes in any pieces, so a sequence is held until it is complete.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from coursekit.sandbox.job import MAX_SOURCE_BYTES

ESCAPE = "\x1b"
ESCAPE_SECONDS = 0.19
"""How long an Escape waits for the rest of a sequence. Textual looks every tenth of a second."""
_LATE_SECONDS = 1.0
_LONGEST_SEQUENCE = 4096
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_SEQUENCE = re.compile(
    r"""\x1b(?:
      \[M...                                          # An old-style mouse report.
    | \[\[[A-E] | \[\d+\$                             # The Linux console's keys, and rxvt's.
    | \[(?![M\[])[ -?]*[@-~]                          # A control sequence (CSI).
    | O[\d;]*[@-~]                                    # Function and keypad keys (SS3).
    | (?:\]\d|P[\d>!]|_G)[^\x00-\x1f]*(?:\x07|\x1b\\) # A reply that holds a string.
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_START = re.compile(
    r"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O[\d;]*|(?:\]\d|P[\d>!]|_G)[^\x00-\x1f]*(?:\x1b\Z)?|[]P_]\Z)?",
    re.DOTALL | re.ASCII,
)
# What follows an Escape that has already been passed on is a sequence only if nobody would type it.
_LATE_END = re.compile(r"[\[O][A-DFH]|O[P-S]|\[M.{0,3}|\[[<?\d][\d;:$-]*[A-DFHMPQSmtuy~]", re.ASCII)
_LATE_START = re.compile(r"O|\[(?:[<?\d][\d;:$-]*)?", re.ASCII)
_NOT_TEXT = re.compile("[\x00\x1b\udc80-\udcff]")  # The last are bytes that were not UTF-8.


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Sequence:
    text: str


@dataclass(frozen=True)
class Pasted:
    text: str | None
    """None as soon as the paste is too long. The rest of it is dropped."""


Piece = Typed | Sequence | Pasted


class Splitter:
    def __init__(self) -> None:
        self._held = ""
        self._held_at = 0.0
        self._escaped_at = -math.inf
        self._paste: list[str] | None = None
        self._paste_length = 0

    def feed(self, text: str, now: float) -> Iterator[Piece]:
        is_escape_alone = self._held == ESCAPE and self._paste is None
        if is_escape_alone and not text.startswith(("[", "O")):  # Alt and its key come together.
            self._held = ""
            yield Sequence(ESCAPE)
        text, self._held, self._held_at = self._held + text, "", now
        if now - self._escaped_at < _LATE_SECONDS:
            if _LATE_START.fullmatch(text):
                self._held, self._escaped_at = text, now
                return
            if _LATE_END.match(text):
                text = ESCAPE + text
        self._escaped_at = -math.inf
        while text:
            if self._paste is not None:
                pieces, text = self._take_paste(self._paste, text)
            elif text.startswith(ESCAPE):
                pieces, text = self._take_sequence(text)
            else:
                typed, escape, rest = text.partition(ESCAPE)
                pieces, text = [Typed(_NOT_TEXT.sub("", typed))], escape + rest
            yield from pieces

    def expire(self, now: float) -> Iterator[Piece]:
        """Give up waiting, where what is held could have been a key of its own."""
        held, waited = self._held, now - self._held_at
        if not held or self._paste is not None:
            return
        if held == ESCAPE and waited >= ESCAPE_SECONDS:
            self._held, self._escaped_at = "", now
            yield Sequence(ESCAPE)
        elif not held.startswith(ESCAPE) and waited >= _LATE_SECONDS:
            self._held = ""
            yield Typed(held)
        elif len(held) == 2 and waited >= _LATE_SECONDS:  # Such as alt+[.
            self._held = ""

    def _take_sequence(self, text: str) -> tuple[list[Piece], str]:
        if text.startswith(_PASTE_START):
            self._paste, self._paste_length = [], 0
            return [], text.removeprefix(_PASTE_START)
        if whole := _SEQUENCE.match(text):
            return [Sequence(whole[0])], text[whole.end() :]
        start = _START.match(text)
        assert start
        if start.end() == len(text):
            self._held = text if len(text) < _LONGEST_SEQUENCE else ""
            return [], ""
        if start.end() > 1:  # It was cut short.
            return [], text[start.end() :]
        key, following = text[1], text[2:3]
        is_alt = key.isprintable() or key in "\t\x7f\x08"
        if is_alt and following in ("", ESCAPE):
            return [Sequence(text[:2])], text[2:]
        return [Sequence(ESCAPE)], text[1:]

    def _take_paste(self, paste: list[str], text: str) -> tuple[list[Piece], str]:
        body, end, rest = text.partition(_PASTE_END)
        _before, escape, tail = body.rpartition(ESCAPE)
        if not end and escape and _PASTE_END.startswith(escape + tail):
            self._held = escape + tail
            body = body.removesuffix(self._held)
        was_within = self._paste_length <= MAX_SOURCE_BYTES
        self._paste_length += len(body)
        if end:
            self._paste = None
        if self._paste_length > MAX_SOURCE_BYTES:
            return [Pasted(None)] if was_within else [], rest
        paste.append(body)
        if not end:
            return [], ""
        return [Pasted(_NOT_TEXT.sub("", _SEQUENCE.sub("", "".join(paste))))], rest
