"""A learner's code, set for reading."""

from functools import lru_cache

from textual.strip import Strip

from coursekit.authoring.markup import Code
from coursekit.text import printable, shorten
from tui.render import theme, typeset

_MOST_LINES, _LONGEST_LINE = 1000, 400


def listing(source: str, width: int) -> list[Strip]:
    return [row for rows in numbered_lines(source, width) for row in rows]


@lru_cache(maxsize=2)
def numbered_lines(source: str, width: int) -> list[list[Strip]]:
    """The rows that each line takes. A row's first segment is its margin."""
    lines = printable(source).expandtabs(4).split("\n")
    shown = [shorten(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]]
    code = Code("\n".join([*shown, "…"] if len(lines) > _MOST_LINES else shown))
    digits = len(str(len(shown)))
    return [
        typeset.hang(rows, f"{number:{digits}}  ", theme.FAINT)
        for number, rows in enumerate(typeset.code_lines(code, width - digits - 2), start=1)
    ]
