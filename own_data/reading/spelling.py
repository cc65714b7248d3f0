"""The ways in which people write a number, a gap, a yes and a no."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

PADDING = " \t\r\n\v\f\xa0\u2009\u200b\u202f\u3000\ufeff\x1a\"'"
GAPS = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "\\n", "?", ".", "n/d", "s/d", "sin dato"}
    | {"sin datos", "#n/a", "#n/d", "#div/0!", "#¡div/0!", "#value!", "#¡valor!", "#ref!", "#¡ref!"}
)
DASHES = frozenset({"-", "--", "–", "—"})
# Among words, these could be real categories.
NUMBER_GAPS = GAPS | DASHES | {"none", "missing", "nd", "n.d."}
YES_AND_NO = (
    ("1", "0"),
    ("yes", "no"),
    ("sí", "no"),
    ("true", "false"),
    ("verdadero", "falso"),
    ("positive", "negative"),
    ("positivo", "negativo"),
    ("positiva", "negativa"),
    ("pos", "neg"),
    ("y", "n"),
    ("s", "n"),
    ("t", "f"),
    ("v", "f"),
    ("+", "-"),
)
YES, NO = (frozenset(words) for words in zip(*YES_AND_NO, strict=True))

_UNIT = r"%|(?:us|mx|ar|cl|col|rd|r)?\$|[€£¥₡₲₹]|s/\.?|usd|eur|mxn|cop|clp|ars|pen"
_MEASURE = r"[km]?g|lbs?|[kcm]m|ml|mmhg|mg/dl|[°º][cf]|years|años"
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_UNIT})? ?(?P<inner>-?)(?P<digits>[\d.,](?:[\d.,' ]*[\d.,])?)"
    rf"(?P<exponent>e[-+]?\d{{1,4}})? ?(?P<after>{_UNIT}|{_MEASURE})?",
    re.ASCII,
)
_BARE = re.compile(r"-?[0-9]+([.,][0-9]+)?")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_SIGNS = str.maketrans("−–’", "--'")
_INFINITY = re.compile(r"[-+]?(inf|infinity|∞)")


def _layout(decimal: str, thousands: str) -> re.Pattern[str]:
    mark = f"[{thousands}' ]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({mark}\d{{3}})+|[1-9]\d?({mark}\d\d)+{mark}\d{{3}})"
    return re.compile(rf"{whole}([{decimal}]\d*)?|[{decimal}]\d+")


_LAYOUTS = {".": _layout(".", ","), ",": _layout(",", ".")}
_PLAIN = {
    ".": str.maketrans("", "", ",' "),
    ",": str.maketrans(",", ".", ".' "),
}


class Written(NamedTuple):
    values: dict[str, float]
    """What it is worth under each decimal mark that it allows: 1,234 has two values."""
    unit: str

    @property
    def is_clear(self) -> bool:
        """Whether it is worth the same under every decimal mark that it allows."""
        return len(set(self.values.values())) == 1


def tidied(text: str) -> str:
    """Without padding, with one space between words, and one way to write each letter."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_FULL_WIDTH)
    return " ".join(text.strip(PADDING).split())


def folded(text: str) -> str:
    """Without the differences of case and spacing that nobody means."""
    words = tidied(text).casefold()
    return "sí" if words == "si" else words


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", folded(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def written_number(cell: str, *, percent_as_share: bool = False) -> Written | None:
    text = folded(cell).translate(_SIGNS)
    if _INFINITY.fullmatch(text):
        return Written(dict.fromkeys(_LAYOUTS, float("inf")), "")
    if text.startswith("(") and text.endswith(")"):  # As accountants write a debt.
        text = "-" + text[1:-1]
    if not (parts := _DRESSED.fullmatch(text)):
        return None
    unit, sign = parts["before"] or parts["after"] or "", parts["inner"] or parts["sign"]
    # Moving the point, unlike dividing, gives the very number that a clean file has.
    power = int((parts["exponent"] or "e0")[1:])
    if percent_as_share and unit == "%":
        power -= 2
    values = {
        mark: float(f"{sign}{parts['digits'].translate(_PLAIN[mark])}e{power}")
        for mark, layout in _LAYOUTS.items()
        if layout.fullmatch(parts["digits"])
    }
    return Written(values, unit) if values else None


def is_number(cell: str) -> bool:
    return bool(_BARE.fullmatch(cell) or written_number(cell))


def key_of(cell: str) -> str:
    """1, 1.0 and 1,000 are all 1. Any other that could be thousands stays as it is written."""
    number = written_number(cell)
    if number and not number.unit:
        value = min(number.values.values(), key=abs)
        if (number.is_clear or abs(value) == 1) and abs(value) < 2**53:
            return repr(value + 0).removesuffix(".0")
    key = folded(cell)
    return key if key in NUMBER_GAPS or number else folded(key.removesuffix("."))


def marks_shown(numbers: Iterable[Written | None]) -> set[str]:
    """The decimal marks of those numbers that allow only one."""
    return {mark for n in numbers if n and len(n.values) == 1 for mark in n.values}
