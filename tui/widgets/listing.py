"""A learner's code, set for reading."""

from functools import lru_cache

from textual.strip import Strip

from coursekit.authoring.markup import Code
from coursekit.text import printable, shorten
from tui.render import theme, typeset

_MOST_LINES, _LONGEST_LINE = 1000, 400


@lru_cache(maxsize=2)
def listing(source: str, width: int) -> list[Strip]:
    lines = printable(source).expandtabs(4).split("\n")
    shown = [shorten(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    code = Code("\n".join([*shown, "…"] if len(lines) > _MOST_LINES else shown))
    digits = len(str(len(shown)))
    return [
        row
        for number, rows in enumerate(typeset.code_lines(code, width - digits - 2), start=1)
        for row in typeset.hang(rows, f"{number:{digits}}  ", theme.FAINT)
    ]
