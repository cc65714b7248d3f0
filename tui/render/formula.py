"""Sets a formula within a width, breaking it over lines where a mathematician would."""

import re
from functools import lru_cache

from rich.cells import cell_len

from tui.render import tex

_INDENT = "    "
_TOKEN = re.compile(r"\\(?:left|right)(?![A-Za-z])\s*(?:\\?.)|\\[A-Za-z]+|\\.|.", re.DOTALL)
_APART = (r"\qquad", r"\quad")
_RELATIONS = {"=", "<", ">", r"\approx", r"\leq", r"\geq", r"\leftarrow", r"\propto"}
# Where a line may begin, best first. Each is tried outside brackets before any is tried inside.
_OPERATORS = (_RELATIONS, {"+", "-"}, {r"\times", r"\cdot"})
_DEEPEST_BRACKET = 3


@lru_cache(maxsize=256)
def fit(source: str, width: int) -> tuple[str, ...] | None:
    """The rows, or None if some part that cannot be broken, such as a fraction, is too wide."""
    rows = tex.set_in_rows(source)
    if _width(rows) <= width:
        return tuple(rows)
    lines: list[list[str]] = []
    for equation in _equations(_TOKEN.findall(source)):
        broken = _break(equation, width)
        if broken is None:
            return None
        lines += broken
    # Lines that are taller than one row would run into each other.
    gap = [""] if any(len(line) > 1 for line in lines) else []
    return tuple([row for line in lines for row in (*gap, *line)][len(gap) :])


def side_by_side(source: str) -> list[str]:
    """The TeX of each equation in a formula."""
    return ["".join(equation) for equation in _equations(_TOKEN.findall(source))]


def _equations(tokens: list[str]) -> list[list[str]]:
    """Those that the author put side by side."""
    equations: list[list[str]] = [[]]
    for token, depth in zip(tokens, _depths(tokens), strict=True):
        if token in _APART and depth == 0:
            equations.append([])
        else:
            equations[-1].append(token)
    return [equation for equation in equations if "".join(equation).strip()]


def _break(tokens: list[str], width: int) -> list[list[str]] | None:
    lines: list[list[str]] = []
    depths, start = _depths(tokens), 0
    while start < len(tokens):
        indent = _INDENT if lines else ""
        for end in _line_ends(tokens, depths, start):
            rows = [indent + row for row in _set(tokens[start:end])]
            if _width(rows) <= width:
                break
        else:
            return None
        lines.append(rows)
        start = end
    return lines


def _line_ends(tokens: list[str], depths: list[int | None], start: int) -> list[int]:
    """Best first: no break, then the weakest operator, as far along as possible."""
    ends = [len(tokens)]
    for depth in range(_DEEPEST_BRACKET + 1):
        for operators in _OPERATORS:
            ends += [
                at
                for at in range(len(tokens) - 1, start, -1)
                if tokens[at] in operators and depths[at] == depth and _follows_a_term(tokens, at)
            ]
    # A name is left alone on the first line only if nothing else fits.
    first = next((at for at in sorted(ends[1:]) if tokens[at] in _RELATIONS), None)
    return sorted(ends, key=lambda end: end == first and start == 0)


def _follows_a_term(tokens: list[str], at: int) -> bool:
    """Otherwise it is a sign, as in = -1."""
    before = next((token for token in reversed(tokens[:at]) if token.strip()), "(")
    is_operator = any(before in operators for operators in _OPERATORS)
    return not (is_operator or before.endswith(("(", "[", "^", "_")))


def _depths(tokens: list[str]) -> list[int | None]:
    """How many brackets are open at each token. None inside braces, where no line can break."""
    depths: list[int | None] = []
    braces = brackets = 0
    for token in tokens:
        depths.append(None if braces else brackets)
        if token in ("{", "}"):
            braces += 1 if token == "{" else -1
        elif token in ("(", "[") or _is_sized(token, "left"):
            brackets += 1
        elif token in (")", "]") or _is_sized(token, "right"):
            brackets -= 1
    return depths


def _is_sized(token: str, side: str) -> bool:
    return token.startswith("\\" + side) and not token[1:].isalpha()


def _set(tokens: list[str]) -> list[str]:
    """A tall bracket whose partner is on another line becomes an ordinary one."""
    tokens, unclosed = list(tokens), []
    for at, token in enumerate(tokens):
        if _is_sized(token, "left"):
            unclosed.append(at)
        elif _is_sized(token, "right") and unclosed:
            unclosed.pop()
        elif _is_sized(token, "right"):
            tokens[at] = token.removeprefix(r"\right")
    for at in unclosed:
        tokens[at] = tokens[at].removeprefix(r"\left")
    first, rest = tokens[0], "".join(tokens[1:]).rstrip()
    is_operator = any(first in operators for operators in _OPERATORS)
    return tex.set_in_rows(first + r"\;" + rest if is_operator else first + rest)


def _width(rows: list[str]) -> int:
    return max(map(cell_len, rows), default=0)
