"""The user's own texts, written so that they stay text in a spreadsheet and in Python."""

import re
import textwrap

_WIDTH = 100
_FORMULA = re.compile(r"(?!-?[\d.]+(e[-+]?\d+)?$)[-=+@\t\r]")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins as a formula does."""
    return "'" + cell if _FORMULA.match(cell) else cell


def quoted(text: str) -> str:
    return repr(as_text(text))


def comment(text: str, indent: str = "") -> str:
    margin = indent + "# "
    return textwrap.fill(text, _WIDTH, initial_indent=margin, subsequent_indent=margin)


def listing(name: str, items: list[str], brackets: str = "[]") -> str:
    """An assignment. `items` are Python already, and are never split between lines."""
    lines = [f"{name} = {brackets[0]}"]
    for item in items:
        if len(lines[-1]) + len(item) >= _WIDTH:
            lines.append("    ")
        lines[-1] += item + ", "
    return "\n".join(map(str.rstrip, lines)).removesuffix(",") + brackets[1]
