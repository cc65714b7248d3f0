"""A column of dates or times, as numbers that sort in the same order."""

import contextlib
import re
import warnings
from collections.abc import Callable
from datetime import UTC, datetime

import numpy as np

from coursekit.i18n import _
from engine.arrays import Floats
from own_data.reading.problem import DataError
from own_data.reading.spelling import NUMBER_GAPS, folded, tidied
from own_data.reading.table import Column

_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d\d")
_ISO = re.compile(r"\d{4}-\d\d")
_UNSAID = datetime(2000, 1, 1)
"""Fills in what a cell leaves out. Today's date would, otherwise."""
_CELLS_A_STEP = 2_000


def read_times(column: Column, gaps: frozenset[str], on_step: Callable[[], None]) -> Floats:
    """NaN marks a gap."""
    cells, positions = column.cells.distinct()
    texts = ["" if folded(cell) in NUMBER_GAPS | gaps else tidied(cell) for cell in cells]
    if all(_ISO.match(text) for text in texts if text):
        with contextlib.suppress(ValueError), warnings.catch_warnings(action="ignore"):
            # numpy turns any time zone into UTC, and warns that it has.
            moments = np.array(texts, "datetime64[us]")
            return np.where(np.isnat(moments), np.nan, moments.astype(np.float64))[positions]
    from dateutil import parser

    def fail(problem: str, text: str) -> DataError:
        place = column.place(int(np.argmax(positions == texts.index(text))))
        return DataError(problem.format(place=place), _("Write dates as 2024-01-31."))

    pairs = {found[0]: found for text in texts if (found := _DAY_AND_MONTH.match(text))}
    day_first, month_first = (any(int(p[n]) > 12 for p in pairs.values()) for n in (1, 2))
    if pairs and day_first == month_first:
        problem = _("{place} could have the day or the month first.")
        raise fail(problem, next(iter(pairs.values())).string)
    seconds = np.full(len(texts), np.nan)
    for n, text in enumerate(texts):
        if not n % _CELLS_A_STEP:
            on_step()
        if text:
            try:
                is_day_first = day_first and bool(_DAY_AND_MONTH.match(text))
                moment = parser.parse(text, default=_UNSAID, dayfirst=is_day_first)
                seconds[n] = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            except (ValueError, OverflowError) as error:
                raise fail(_("{place} is not a date or a number."), text) from error
    return seconds[positions]
