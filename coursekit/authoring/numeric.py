"""Reads a number as a learner types it: 0.75, 0,75, 3/4, 3:4, 1 3/4, 75% or 1 - 0.5^2."""

import math
import re
from decimal import Context, Decimal
from fractions import Fraction

from coursekit.authoring.calculator import THOUSANDS, Unreadable, calculate
from coursekit.i18n import _

_DECIMAL = r"(-?(?:\d+[.,]?\d*|[.,]\d+))"
_NUMBER = re.compile(rf"{_DECIMAL}(?:/{_DECIMAL}|(%))?")
_MIXED = re.compile(r"(\d+) +(\d{1,2})/(\d+)\s*$")
_GROUPED = re.compile(f"[-−]?{THOUSANDS.pattern}")
_PLACES_OF_A_ROUNDED_FIGURE = 3
_LOG = re.compile(r"log\b", re.IGNORECASE)
_DIGITS_SHOWN = 6
_LEEWAY = Fraction(1, 100)


def is_number(typed: str) -> bool:
    return bool(plain(typed))


def is_calculation(typed: str) -> bool:
    return plain(typed) not in ("", _tidy(typed))


def plain(typed: str) -> str:
    """A number as it is written, a calculation as its value, and anything else as nothing."""
    if _GROUPED.fullmatch(typed.strip()):  # 1,000 may be either, so both readings are tried.
        return _tidy(typed.strip())
    try:
        value = calculate(typed)
    except Unreadable:
        return ""
    return _tidy(typed) if _NUMBER.fullmatch(_tidy(typed)) else f"{value:f}"


def preview(typed: str) -> str:
    """The value, to show before it is given as the answer. Raises Unreadable, with the reason."""
    try:
        value = calculate(typed)
    except Unreadable:
        if not _GROUPED.fullmatch(typed.strip()):
            raise
        small, large = _decimal(plain(typed)).normalize(), re.sub("[.,]", "", plain(typed))
        return "= " + _("{one} or {other}").format(one=f"{small:f}", other=large).replace("-", "−")
    short = Context(prec=max(_DIGITS_SHOWN, value.adjusted() + 1)).normalize(value)
    text = f"{short:f}" if -7 < short.adjusted() < 12 else f"{short.normalize():.6g}"
    note = f"  ({_('log is the natural logarithm')})" if _LOG.search(typed) else ""
    return f"{'=' if Decimal(text) == value else '≈'} {text.replace('-', '−')}{note}"


def means(typed: str, figure: str, is_rough: bool = False) -> bool:
    """Whether the typed text is the figure, given to at least two significant digits.

    A figure with three or more decimals is taken to be rounded, unless it has one significant
    digit, like 0.002. Any other is exact.
    A rough one is reached through rounded steps, so it may be missed by 1%.
    """
    typed, target = plain(typed), _target(figure)
    if _GROUPED.fullmatch(typed) and int(re.sub("[.,]", "", typed)) == target:
        return True
    found = _NUMBER.fullmatch(typed)
    if not found or (found[3] and abs(target) > 1):
        return False
    written = _decimal(found[1]).scaleb(-2 if found[3] else 0)
    value = Fraction(written) / Fraction(_decimal(found[2] or "1"))
    slack = _half_unit(target) if _is_rounded(target) else 0
    is_shorter = not found[2] and 0 < _places(written) < _places(target)
    if is_shorter and _digits(written) >= 2:
        slack = _half_unit(written)
    leeway = abs(Fraction(target)) * _LEEWAY if is_rough else 0
    return abs(value - Fraction(target)) <= max(slack, leeway)


def is_too_short(typed: str, figure: str) -> bool:
    """Whether the typed text is the figure rounded too far, or cut off: 0.7 or 0.66 for 0.667."""
    found = _NUMBER.fullmatch(plain(typed))
    if not found or found[2] or means(typed, figure):
        return False
    written = _decimal(found[1]).scaleb(-2 if found[3] else 0)
    if not written or (abs(written) < 10 and not _places(written)):  # A guess.
        return False
    target, half_unit = _target(figure), _half_unit(written)
    may_be_cut = _digits(written) >= 2 and _is_rounded(target) and _digits(target) >= 3
    is_cut = may_be_cut and 0 < (target - written) * written.compare(0) <= 2 * half_unit
    return is_cut or abs(written - target) <= half_unit


def as_figure(value: float) -> str:
    """As `means` expects it: exact if that is short, else to three decimals or three digits."""
    for places in range(_PLACES_OF_A_ROUNDED_FIGURE + 2):
        if math.isclose(value, round(value, places), abs_tol=1e-12):
            break
    else:
        places = max(_PLACES_OF_A_ROUNDED_FIGURE, 2 - _magnitude(value))
    return f"{value:z.{places}f}".replace("-", "−")


def are_distinct(first: float, second: float) -> bool:
    """Whether nothing that is typed could mean the figures of both."""
    return abs(first - second) > _reach(first) + _reach(second)


def _target(figure: str) -> Decimal:
    """An author may give a figure as 2/3 or ln(2) too."""
    text = _tidy(figure)
    return _decimal(text) if re.fullmatch(_DECIMAL, text) else calculate(figure)


def _reach(value: float) -> float:
    """A bound on how far from a value its accepted answers lie."""
    if math.isclose(value, 0, abs_tol=1e-12):
        return 1e-12
    # 0.096 may be typed as 0.10, whose second digit is a coarser one.
    second_digit = 10.0 ** min(_magnitude(value * 1.06) - 1, -1)
    last_place = 10.0**-_PLACES_OF_A_ROUNDED_FIGURE
    return 1.1 * max(second_digit / 2, abs(value) * float(_LEEWAY), last_place / 2)


def _is_rounded(figure: Decimal) -> bool:
    return _places(figure) >= _PLACES_OF_A_ROUNDED_FIGURE and _digits(figure) >= 2


def _digits(number: Decimal) -> int:
    return len(number.as_tuple().digits)


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def _tidy(text: str) -> str:
    # Without its space, 4 2/3 would be 42/3.
    text = _MIXED.sub(lambda n: f"{int(n[1]) * int(n[3]) + int(n[2])}/{n[3]}", text)
    return text.replace(" ", "").replace("−", "-").replace(":", "/")


def _decimal(text: str) -> Decimal:
    return Decimal(text.replace(",", "."))


def _places(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def _half_unit(number: Decimal) -> Fraction:
    return Fraction(1, 2 * 10 ** _places(number))
