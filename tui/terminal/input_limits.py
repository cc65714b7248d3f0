"""Keeps what a terminal sends within what the app can take, before Textual parses it."""

import codecs
import re
import time
from collections.abc import Callable

from coursekit.sandbox.job import MAX_SOURCE_BYTES

MOST_TYPED_AT_ONCE = 32_000
_TYPED_A_SECOND = 4000
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_MARK = re.compile(r"(\x1b\[20[01]~)")
_UNFINISHED_MARK = re.compile(r"\x1b(?:\[(?:2(?:0[01]?)?)?)?\Z")


class LimitedInput(codecs.getincrementaldecoder("utf-8")):  # type: ignore[misc]
    """Textual decodes strictly, so a Latin-1 key would end it, and keeps a paste of any size."""

    def __init__(self, on_refusal: Callable[[], None]) -> None:
        super().__init__(errors="ignore")
        self._on_refusal = on_refusal
        self._held = ""
        self._paste: list[str] | None = None
        self._paste_length = 0
        self._allowance, self._allowed_at = float(MOST_TYPED_AT_ONCE), time.monotonic()

    def decode(self, data: bytes, final: bool = False) -> str:
        *pieces, last = _PASTE_MARK.split(self._held + super().decode(data, final))
        passed, self._held = "".join(map(self._take, pieces)), ""
        mark = _UNFINISHED_MARK.search(last)
        # Outside a paste, the start of a mark could be the Escape key, which must not wait.
        if mark and (self._paste is not None or len(mark[0]) > 2):
            last, self._held = last[: mark.start()], mark[0]
        return passed + self._take(last)

    def _take(self, piece: str) -> str:
        if self._paste is None:
            if piece != _PASTE_START:
                return self._typed(piece)
            self._paste, self._paste_length = [], 0
        elif piece == _PASTE_END:
            pasted, self._paste = "".join(self._paste), None
            if self._paste_length <= MAX_SOURCE_BYTES:
                return _PASTE_START + pasted + _PASTE_END
        else:
            was_within = self._paste_length <= MAX_SOURCE_BYTES
            self._paste_length += len(piece)
            if self._paste_length <= MAX_SOURCE_BYTES:
                self._paste.append(piece)
            elif was_within:
                self._on_refusal()
        return ""

    def _typed(self, text: str) -> str:
        """Some terminals send a paste as keys, and each key is work that would queue for ever."""
        now = time.monotonic()
        refill = (now - self._allowed_at) * _TYPED_A_SECOND
        self._allowance, self._allowed_at = min(self._allowance + refill, MOST_TYPED_AT_ONCE), now
        if len(text) > self._allowance:
            self._on_refusal()
            self._allowance = 0
            return ""
        self._allowance -= len(text)
        return text
