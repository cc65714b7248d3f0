"""A column as numbers, whatever its decimal mark, thousands marks and currency signs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coursekit.i18n import _
from engine.arrays import Counts, Floats
from own_data.reading.problem import DataError, Unclear, listed
from own_data.reading.spelling import (
    NUMBER_GAPS,
    Written,
    folded,
    key_of,
    marks_shown,
    written_number,
)
from own_data.reading.table import Column, Table

LARGEST = 1e100
_CELLS_A_STEP = 20_000
_CUSTOMS = {";": ",", ",": "."}
"""By delimiter, the usual decimal mark."""


class NotNumbers(DataError):
    """There are words among the numbers."""


class Notation(NamedTuple):
    """What the user has said about how a column is written."""

    decimal: str | None = None
    """It settles a cell such as 1,234."""
    gaps: frozenset[str] = frozenset()
    """The keys of further cells that count as gaps."""
    percent_as_share: bool = False


def read_numbers(
    table: Table, column: Column, notation: Notation, on_step: Callable[[], None]
) -> Floats:
    """NaN marks a gap. Plain cells are converted together, and each different other by itself."""
    sampled = column.sampled_marks
    has_commas = "," in "".join(column.sampled_cells)
    mark = "," if sampled == {","} or (has_commas and not sampled) else "."
    values = column.cells.floats(mark)
    others = np.flatnonzero(np.isnan(values))
    texts, positions = column.cells.take(others).distinct()
    first_rows: Counts = others[np.unique(positions, return_index=True)[1]]
    numbers = _each_number(column, texts, first_rows, notation, on_step)
    marks, decimal = sampled | marks_shown(numbers.values()), notation.decimal
    doubtful = [row for row, number in numbers.items() if not number.is_clear]
    thousands = others[:0]
    if marks != {mark} or sampled != {mark}:
        places = column.cells.after_mark(mark)
        has_mark = (places >= 0) & ~np.isnan(values)
        could_be = has_mark & (places == 3) & (np.abs(values) >= 1) & (np.abs(values) < 1000)
        thousands = np.flatnonzero(could_be)
        if (has_mark & ~could_be).any():
            marks.add(mark)
    if doubtful := [*thousands[:1].tolist(), *doubtful]:
        decimal = decimal or _decimal_mark(table, column, marks, doubtful, values)
    if decimal != mark:
        values[thousands] = np.round(values[thousands] * 1000)
    _check_units(column, numbers, np.abs(values) > (1 if notation.percent_as_share else 0))
    worth = {
        row: number.values.get(decimal or ".", next(iter(number.values.values())))
        for row, number in numbers.items()
    }
    values[others] = np.array([worth.get(row, np.nan) for row in first_rows.tolist()])[positions]
    for code in filter(None, map(written_number, notation.gaps)):
        values[np.isin(values, list(code.values.values()))] = np.nan
    if (beyond := np.abs(values) > LARGEST).any():
        problem = _("{place} is infinite, or too large to work with.")
        raise DataError(
            problem.format(place=column.place(int(beyond.argmax()))),
            _("If it stands for a gap, name it with --gap."),
        )
    return values


def _each_number(
    column: Column, texts: list[str], rows: Counts, notation: Notation, on_step: Callable[[], None]
) -> dict[int, Written]:
    """By the first row that has it, in the file's order."""
    numbers, words = {}, {}
    for done, (row, text) in enumerate(sorted(zip(rows.tolist(), texts, strict=True))):
        if not done % _CELLS_A_STEP:
            on_step()
        if number := written_number(text, percent_as_share=notation.percent_as_share):
            numbers[row] = number
        elif folded(text) not in NUMBER_GAPS and key_of(text) not in notation.gaps:
            words[text] = row
    if words:
        problem = _("{place} is not a number. Such cells: {count} ({words}).").format(
            place=column.place(min(words.values())),
            count=sum(cell in words for cell in column.cells),
            words=listed(words, 5),
        )
        raise NotNumbers(problem, _("Mend them, or if they stand for gaps, name them with --gap."))
    return numbers


def _decimal_mark(
    table: Table, column: Column, marks: set[str], doubtful: list[int], plain: Floats
) -> str:
    """What the column shows; else the other columns; else the custom for this delimiter."""
    marks = marks or table.sampled_marks
    if len(marks) == 1:
        return next(iter(marks))
    usual = _CUSTOMS.get(table.delimiter, ".")
    is_usual = all(usual in column.cells[row] for row in doubtful)
    has_hundreds = ((np.abs(plain) >= 100) & (plain % 1 == 0)).any()  # 950 beside 1.234
    if not marks and is_usual and (table.delimiter in _CUSTOMS or not has_hundreds):
        return usual
    raise Unclear(
        _("{place} could have decimals or thousands. Which is the decimal mark?").format(
            place=column.place(min(doubtful))
        ),
        _("Say so with --decimal . or --decimal ,"),
        "decimal",
        {".": _("a point: 1,234.5"), ",": _("a comma: 1.234,5")},
    )


def _check_units(column: Column, numbers: dict[int, Written], is_bare: NDArray[np.bool_]) -> None:
    """A bare number may share a column with dollars, but 40 beside 85% could mean two things."""
    units = {number.unit: row for row, number in reversed(numbers.items())}
    if is_bare.any():
        units[""] = int(is_bare.argmax())
    rows = sorted(row for unit, row in units.items() if unit or "%" in units)
    if len(rows) > 1:
        problem = _("{place} is not in the same unit as line {line}.")
        raise DataError(problem.format(place=column.place(rows[1]), line=column.lines[rows[0]]))
