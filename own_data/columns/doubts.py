"""What the cells of a column leave open, and only the table's owner can settle."""

import math
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from own_data.columns.kinds import MOST_CATEGORIES, NEARLY_ALL, is_named_as_amount, words_of
from own_data.reading.categories import Categories
from own_data.reading.spelling import unaccented

_FEW_CODES = 10
_ROWS_A_CODE = 3
_GAP_CODE = re.compile(r"-?(9{2,}[789]?|[78]{3,})(\.9+)?|-[19]|0")
_COUNT_NAME = re.compile(r"(n|num|number|numero|cantidad) (?!\d)")
_CODE_NAME = re.compile(r"(?<![a-z])(zip|postal|(zip|post|postal)?code|codigo|cod)(?![a-z])")
_FAR = 20
"""In widths of the middle half of the values."""


class DoubtKind(Enum):
    CODES = auto()
    NAMED_AS_CODE = auto()
    GAP_CODE = auto()
    MERGED = auto()
    APART = auto()
    NA = auto()
    GROUPS = auto()


class Doubt(NamedTuple):
    kind: DoubtKind
    column: str
    values: Sequence[str] = ()


def about_numbers(name: str, ordered: Floats) -> Iterator[Doubt]:
    """`ordered` is the column's values, sorted, without its gaps."""
    distinct, sizes = _few_values(ordered)
    are_few = 0 < len(distinct) <= _FEW_CODES
    if _CODE_NAME.search(unaccented(name)) and not (ordered % 1).any():
        if are_few and _are_close(distinct):
            yield Doubt(DoubtKind.CODES, name, _as_listed(distinct))
        else:
            yield Doubt(DoubtKind.NAMED_AS_CODE, name)
    elif len(distinct) and _could_be_codes(name, distinct, sizes):
        yield Doubt(DoubtKind.CODES, name, _as_listed(distinct))
    second, last = ordered.searchsorted(ordered[0], "right"), ordered.searchsorted(ordered[-1])
    ends = (0, second, ordered[second:]), (-1, last, ordered[:last])
    for end, start, rest in ends:
        text, distance = f"{ordered[end]:.15g}", ordered[start] - ordered[start - 1]
        spread = rest[3 * len(rest) // 4] - rest[len(rest) // 4] or rest[-1] - rest[0]
        repeats = len(ordered) - len(rest) > 1
        if text == "0" and (are_few or 2 * len(rest) < len(ordered)):
            continue  # Among few values, or as most of the rows, it is just nothing.
        if _GAP_CODE.fullmatch(text):
            is_out_of_place = ordered[end] < -1 and rest[0] >= 0
            is_odd = distance > max(spread, 1) and (repeats or len(text) > 2)
            is_odd |= is_out_of_place or (text == "-1" and rest[0] >= 0 and rest[-1] > _FEW_CODES)
        else:
            is_odd = repeats and distance > _FAR * max(spread, (rest[-1] - rest[0]) / 4)
        if is_odd:
            yield Doubt(DoubtKind.GAP_CODE, name, [text])


def _could_be_codes(name: str, distinct: Floats, sizes: Counts) -> bool:
    if (distinct % 1).any() or _COUNT_NAME.match(" ".join(words_of(name))):
        return False
    if is_named_as_amount(
        name
    ):  # Ages of 1 to 5 may be bands, but prices of 99 and 249 are prices.
        return len(distinct) <= _FEW_CODES and _are_close(distinct)
    if len(distinct) <= _FEW_CODES:
        return True
    # Amounts fill most steps of their range, or else thin out into values that hardly repeat.
    steps = np.ptp(distinct) / math.gcd(*map(int, np.diff(distinct)))
    return bool(steps > 3 * len(distinct) and np.mean(sizes >= _ROWS_A_CODE) >= NEARLY_ALL)


def _are_close(distinct: Floats) -> bool:
    return bool(np.median(np.diff(distinct)) <= _FEW_CODES)


def _as_listed(distinct: Floats) -> list[str]:
    texts = [f"{value:.15g}" for value in distinct]
    is_long_run = len(texts) > 4 and (np.diff(distinct) == 1).all()
    return [*texts[:2], "…", texts[-1]] if is_long_run else texts


def _few_values(ordered: Floats) -> tuple[Floats, Counts]:
    """The distinct values and the rows of each, or none if there are too many to be codes."""
    starts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    if len(starts) > min(MOST_CATEGORIES, len(ordered) // _ROWS_A_CODE):
        starts = starts[:0]
    return ordered[starts], np.diff(starts, append=len(ordered))


def about_categories(name: str, found: Categories) -> Iterator[Doubt]:
    if found.merged:
        yield Doubt(DoubtKind.MERGED, name, found.merged)
    if found.apart:
        yield Doubt(DoubtKind.APART, name, found.apart)
    if "na" in found.keys:
        yield Doubt(DoubtKind.NA, name)
