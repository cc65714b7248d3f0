"""Reads half-typed code around the cursor, where a parser would give up."""

import re
from dataclasses import dataclass

_PROSE = re.compile(
    r"""\#[^\n]*
    | (?P<long>\"{3}|'{3})(?:\\.|[^\\])*?(?:(?P<closed>(?P=long))|\\?\Z)
    | (?P<short>["'])(?:\\.|[^\\\n])*?(?:(?P<shut>(?P=short))|(?=\n)|\\?\Z)""",
    re.VERBOSE | re.DOTALL,
)
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +([\w., ]+)", re.MULTILINE)
_USUAL_IMPORTS = {"np": "numpy", "numpy": "numpy", "math": "math"}
_LONGEST_NAME = 100
_LAST_NAME = re.compile(r"(?<![\w.])[\w.]*\Z")
_BRACKET = re.compile(r"[][(){}]")


@dataclass(frozen=True)
class Source:
    """The code on each side of the cursor, with its strings and comments blanked out."""

    before: str
    after: str
    is_in_prose: bool

    @classmethod
    def read(cls, text: str, cursor: int) -> "Source":
        is_in_prose = False

        def blank(found: re.Match[str]) -> str:
            nonlocal is_in_prose
            is_open = not (found["closed"] or found["shut"])
            if found.start() < cursor < found.end() or (is_open and cursor == found.end()):
                is_in_prose = True
            return " " * len(found[0])

        code = _PROSE.sub(blank, text)
        return cls(code[:cursor], code[cursor:], is_in_prose)

    @property
    def name_at_cursor(self) -> str:
        """As far as it has been typed, with what it belongs to: `np.ze`, or `.me` after `X[0]`."""
        return _last_name(self.before)

    @property
    def open_calls(self) -> list[str]:
        """What is called by each bracket that the cursor is in, innermost first."""
        opened = []
        for bracket in _BRACKET.finditer(self.before):
            if bracket[0] in "([{":
                opened.append(bracket)
            elif opened:
                opened.pop()
        calls = [bracket.start() for bracket in reversed(opened[-10:]) if bracket[0] == "("]
        return [name for at in calls if (name := _last_name(self.before[:at]))]

    def full_name(self, name: str) -> str | None:
        """`numpy.log` for `np.log`, or None if it does not begin with something imported."""
        imported = dict(_USUAL_IMPORTS)
        for package, names in _IMPORT.findall(self.before):
            for words in filter(None, map(str.split, names.split(","))):
                imported[words[-1]] = f"{package}.{words[0]}" if package else words[0]
        first, dot, rest = name.partition(".")
        return imported[first] + dot + rest if first in imported else None


def _last_name(code: str) -> str:
    found = _LAST_NAME.search(code[-_LONGEST_NAME:])
    return found[0] if found else ""
