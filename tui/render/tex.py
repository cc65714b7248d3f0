"""Turns TeX into text: set over several rows, or typed on one line."""

import re
from functools import lru_cache

from tui.render import ascii

_SPACED_OPERATOR = re.compile(r" (=|\+|-|\\times|\\pm|\\approx|\\leq|\\geq) ")
_SPACED_FUNCTION = re.compile(r"\\log (?=\w)")
_WORDS = {
    "mid": "|",
    "times": "*",
    "pm": "+/-",
    "cdot": "*",
    "approx": "~",
    "cdots": "...",
    "dots": "...",
    "ge": ">=",
    "geq": ">=",
    "le": "<=",
    "leq": "<=",
    "ne": "!=",
    "neq": "!=",
    "leftarrow": "<-",
    "gets": "<-",
    "rightarrow": "->",
    "to": "->",
    "propto": "is proportional to",
    "infty": "infinity",
    "Sigma": "sum",
    "Pi": "product",
    "prod": "product",
    "qquad": ";  ",
    "quad": " ",
    "left": "",
    "right": "",
}


@lru_cache(maxsize=512)
def set_in_rows(tex: str) -> list[str]:
    from texicode.pipeline import render_tex

    # TeXicode drops all spaces. Keep those that the author put around an operator.
    spaced = _SPACED_FUNCTION.sub(r"\\log\\;", _SPACED_OPERATOR.sub(r"\\;\1\\;", tex))
    rows: list[str] = render_tex(spaced, False, False, "raw", {"fonts": "normal"}).split("\n")
    return [row.rstrip() for row in rows if row.strip()]


def on_one_line(tex: str) -> str:
    """As it would be typed in a program."""

    def grouped(part: str) -> str:
        return part if re.fullmatch(r"[\w.\\]+(\([^()]*\))?", part.strip()) else f"({part})"

    group = r"\{([^{}]*)\}"
    rules = (
        (rf"\\(?:text|mathrm){group}", lambda found: found[1]),
        (rf"\\sqrt{group}", lambda found: f"sqrt({found[1]})"),
        (rf"\\(hat|bar){group}", lambda found: f"{found[2]}_{found[1]}"),
        (rf"([_^]){group}", lambda found: found[1] + grouped(found[2])),
        (rf"(?<![\w}}^]){group}", lambda found: grouped(found[1])),
        (rf"\\frac{group}{group}", lambda found: f"({grouped(found[1])} / {grouped(found[2])})"),
    )
    previous = ""
    while tex != previous:  # Innermost braces first.
        previous = tex
        for pattern, replace in rules:
            tex = re.sub(pattern, replace, tex)
    tex = re.sub(r"\\([A-Za-z]+)", lambda found: _WORDS.get(found[1], found[1]), tex)
    return ascii.words(
        " ".join(re.sub(r"\\.", " ", tex).split()).replace("( ", "(").replace(" )", ")")
    )
