"""A learner's code, set for reading."""

from functools import lru_cache

from textual.strip import Strip

from exercises.text import printable, shorten
from lessons.markup import Code
from tui import typeset

_MOST_LINES, _LONGEST_LINE = 1000, 400


@lru_cache(maxsize=2)
def listing(source: str, width: int) -> list[Strip]:
    lines = printable(source).expandtabs(4).split("\n")
    shown = [shorten(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    return typeset.block(Code("\n".join(shown + ["…"] * (len(lines) > _MOST_LINES))), width)
