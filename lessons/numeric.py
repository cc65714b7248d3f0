"""Reads a number as a learner types it: 0.75, 0,75, 3/4, 3:4 or 75%."""

import re
from decimal import Decimal
from fractions import Fraction

CHARACTERS = "0123456789.,/:%-− "
_DECIMAL = r"(-?(?:\d+[.,]?\d*|[.,]\d+))"
_NUMBER = re.compile(rf"{_DECIMAL}(?:/{_DECIMAL}|(%))?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")
_PLACES_OF_A_ROUNDED_FIGURE = 3


def is_number(typed: str) -> bool:
    typed = _tidy(typed)
    found = _NUMBER.fullmatch(typed)
    return bool(_THOUSANDS.fullmatch(typed) or (found and _decimal(found[2] or "1")))


def means(typed: str, figure: str) -> bool:
    """Whether the typed text is the figure, given to at least two significant digits.

    A figure with three or more decimals is taken to be rounded. Any other is exact.
    """
    typed, target = _tidy(typed), Decimal(_tidy(figure))
    if _THOUSANDS.fullmatch(typed) and int(re.sub("[.,]", "", typed)) == target:
        return True
    found = _NUMBER.fullmatch(typed)
    if not found or not is_number(typed) or (found[3] and abs(target) > 1):
        return False
    written = _decimal(found[1]).scaleb(-2 if found[3] else 0)
    value = Fraction(written) / Fraction(_decimal(found[2] or "1"))
    slack = _half_unit(target) if _places(target) >= _PLACES_OF_A_ROUNDED_FIGURE else 0
    is_rounded = not found[2] and 0 < _places(written) < _places(target)
    if is_rounded and len(written.as_tuple().digits) >= 2:
        slack = _half_unit(written)
    return abs(value - Fraction(target)) <= slack


def _tidy(text: str) -> str:
    return text.replace(" ", "").replace("−", "-").replace(":", "/")


def _decimal(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))


def _places(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _half_unit(number: Decimal) -> Fraction:
    return Fraction(1, 2 * 10 ** _places(number))
