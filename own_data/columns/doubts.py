"""What the cells of a column leave open, and only the table's owner can settle."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from own_data.reading.categories import Categories
from own_data.reading.spelling import unaccented

_MOST_CODES = 10
_GAP_CODE = re.compile(r"-?(9{2,}[789]?|[78]{3,})(\.9+)?|-[19]|0")
_COUNT_NAME = re.compile(r"(n|num|number|n[uú]mero|cantidad)[ _.]", re.IGNORECASE)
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
    distinct = _few_values(ordered)
    if len(distinct) and _could_be_codes(distinct) and not _COUNT_NAME.match(name):
        yield Doubt(DoubtKind.CODES, name, [f"{value:.15g}" for value in distinct])
    elif _CODE_NAME.search(unaccented(name)) and not (ordered % 1).any():
        yield Doubt(DoubtKind.NAMED_AS_CODE, name)
    second, last = ordered.searchsorted(ordered[0], "right"), ordered.searchsorted(ordered[-1])
    ends = (0, second, ordered[second:]), (-1, last, ordered[:last])
    for end, start, rest in ends:
        text, distance = f"{ordered[end]:.15g}", ordered[start] - ordered[start - 1]
        spread = rest[3 * len(rest) // 4] - rest[len(rest) // 4] or rest[-1] - rest[0]
        repeats = len(ordered) - len(rest) > 1
        if text == "0" and (len(distinct) or 2 * len(rest) < len(ordered)):
            continue  # Among few values, or as most of the rows, it is just nothing.
        if _GAP_CODE.fullmatch(text):
            is_out_of_place = ordered[end] < -1 and rest[0] >= 0
            is_odd = distance > max(spread, 1) and (repeats or len(text) > 2)
            is_odd |= is_out_of_place or (text == "-1" and rest[0] >= 0 and rest[-1] > _MOST_CODES)
        else:
            is_odd = repeats and distance > _FAR * max(spread, (rest[-1] - rest[0]) / 4)
        if is_odd:
            yield Doubt(DoubtKind.GAP_CODE, name, [text])


def _could_be_codes(distinct: Floats) -> bool:
    """Whole numbers that are small, or close together, or evenly spaced."""
    steps = np.diff(distinct)
    return not (distinct % 1).any() and bool(np.median(steps) <= _MOST_CODES or not np.ptp(steps))


def _few_values(ordered: Floats) -> Floats:
    """The distinct values, or none if there are too many to be codes."""
    starts = [0]
    while (start := int(ordered.searchsorted(ordered[starts[-1]], "right"))) < len(ordered):
        starts.append(start)
        if len(starts) > min(_MOST_CODES, len(ordered) // 3):
            return ordered[:0]
    return ordered[starts]


def about_categories(name: str, found: Categories) -> Iterator[Doubt]:
    if found.merged:
        yield Doubt(DoubtKind.MERGED, name, found.merged)
    if found.apart:
        yield Doubt(DoubtKind.APART, name, found.apart)
    if "na" in found.keys:
        yield Doubt(DoubtKind.NA, name)
