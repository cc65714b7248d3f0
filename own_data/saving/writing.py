"""The user's own texts, written so that they stay text in a spreadsheet and in Python."""

import re
import textwrap

from own_data.analysis.results import Study

_WIDTH = 100
_FORMULA = re.compile(r"(?!-?[\d.]+(e[-+]?\d+)?$)[-=+@\t\r]")


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins as a formula does."""
    return "'" + cell if _FORMULA.match(cell) else cell


def own_heading(study: Study, name: str) -> str:
    """For a column that is added to the user's."""
    while any(column.name == name for column in study.table.columns):
        name += "_"
    return name


def quoted(text: str) -> str:
    return repr(as_text(text))


def comment(text: str) -> str:
    return textwrap.fill(text, _WIDTH - 4, initial_indent="# ", subsequent_indent="# ")


def heading(title: str) -> str:
    return f"# ---- {title} ----"


def function(signature: str, about: str, *lines: str) -> str:
    """With the blank lines that set it apart. The lines of its body come without their indent."""
    docstring = textwrap.fill(f'"""{about}"""', _WIDTH - 4)
    body = textwrap.indent("\n".join([docstring, *lines]), "    ")
    return f"\ndef {signature}:\n{body}\n"


def dictionary(entries: dict[str, str]) -> str:
    return "{\n" + "".join(f'    "{key}": {value},\n' for key, value in entries.items()) + "}"


def listing(name: str, items: list[str], brackets: str = "[]") -> str:
    """An assignment. `items` are Python already, and are never split between lines."""
    lines = [f"{name} = {brackets[0]}"]
    for item in items:
        if len(lines[-1]) + len(item) >= _WIDTH:
            lines.append("    ")
        lines[-1] += item + ", "
    return "\n".join(map(str.rstrip, lines)).removesuffix(",") + brackets[1]
