"""Slows guessing, without ever locking anybody out."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

_FREE_MISSES = 2
_FIRST_PAUSE_SECONDS = 0.5
_FORGET_SECONDS = 600


@dataclass
class _Line:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    misses: int = 0
    opens_at: float = 0


class Throttle:
    """Guesses that share a key are judged one at a time, with a growing pause after a miss.

    The pause comes before the verdict, so neither hanging up early nor opening many connections
    gains anything.
    """

    def __init__(self, longest_pause: float) -> None:
        self._longest_pause = longest_pause
        self._lines: defaultdict[Hashable, _Line] = defaultdict(_Line)

    async def judge(self, key: Hashable, is_right: Callable[[], Awaitable[bool]]) -> bool:
        self._forget()
        line = self._lines[key]
        async with line.turn:
            await asyncio.sleep(line.opens_at - time.monotonic())
            # Counted as a miss at once, in case the client leaves before the verdict.
            line.misses += 1
            line.opens_at = time.monotonic() + self._pause(line.misses)
            if right := await is_right():
                line.misses -= 1
                line.opens_at = time.monotonic()
            return right

    def _pause(self, misses: int) -> float:
        if misses <= _FREE_MISSES:
            return 0
        doublings = min(misses - _FREE_MISSES - 1, 10)
        return min(_FIRST_PAUSE_SECONDS * (1 << doublings), self._longest_pause)

    def _forget(self) -> None:
        for key, line in list(self._lines.items()):
            if line.opens_at < time.monotonic() - _FORGET_SECONDS and not line.turn.locked():
                del self._lines[key]
