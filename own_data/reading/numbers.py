"""A column as numbers, whatever its decimal mark, thousands marks and currency signs."""

from collections.abc import Callable, Iterable

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts, Floats
from own_data.reading.problem import DataError, Unclear
from own_data.reading.spelling import NUMBER_GAPS, Written, folded, written_number
from own_data.reading.table import Column, Table

LARGEST = 1e100
_CELLS_A_STEP = 20_000
_SIMPLE = r"^[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+| ?%)?$"
_PERHAPS_THOUSANDS = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}( ?%)?$"
_CUSTOMS = {";": (",", "[.]"), ",": (".", ",")}
"""By delimiter, the usual decimal mark, and the cells that cast doubt on it."""
_NO_CUSTOM = ".", r",|^\D*\d{3}\D*$"  # 950 beside 1.234


def read_numbers(
    table: Table,
    column: Column,
    decimal: str | None,
    on_step: Callable[[], None],
    *,
    percent_as_share: bool = False,
) -> Floats:
    """NaN marks a gap. `decimal` settles a cell such as 1,234. `on_step` may cancel."""
    values = column.cells.floats() if column.cells.head(100).floats() is not None else None
    is_settled = _marks_shown(column.sampled_numbers.values()) == {"."}
    if values is None or (not is_settled and column.cells.match(_PERHAPS_THOUSANDS).any()):
        values = _read_written(table, column, decimal, on_step, percent_as_share)
    if (beyond := np.abs(values) > LARGEST).any():
        problem = _("{place} is infinite, or too large to work with.")
        raise DataError(problem.format(place=column.place(int(beyond.argmax()))))
    return values


def _read_written(
    table: Table, column: Column, decimal: str | None, on_step: Callable[[], None], as_share: bool
) -> Floats:
    """Simple cells are converted together, and each different one of the rest by itself."""
    cells = column.cells.trimmed()
    is_simple = cells.match(_SIMPLE) & ~cells.match(_PERHAPS_THOUSANDS)
    simple, others = cells.take(np.flatnonzero(is_simple)), np.flatnonzero(~is_simple)
    values = np.full(len(cells), np.nan)
    plain, is_percent = simple.replaced(",", "."), is_simple & cells.match("%")
    if is_percent.any():
        plain = plain.replaced(" ", "").replaced("%", "e-2" if as_share else "")
    values[is_simple] = plain.floats()
    texts, positions = cells.take(others).distinct()
    first_rows: Counts = others[np.unique(positions, return_index=True)[1]]
    numbers: dict[int, Written] = {}
    for done, (text, row) in enumerate(zip(texts, first_rows.tolist(), strict=True)):
        if not done % _CELLS_A_STEP:
            on_step()
        if number := written_number(text, percent_as_share=as_share):
            numbers[row] = number
        elif folded(text) not in NUMBER_GAPS:
            raise DataError(_("{place} is not a number.").format(place=column.place(row)))
    units = {number.unit: row for row, number in reversed(numbers.items()) if number.unit}
    if is_percent.any():
        units["%"] = int(is_percent.argmax())
    bare = [row for row, number in numbers.items() if not number.unit]
    _check_units(
        column, units, [*np.flatnonzero(~is_percent & (np.abs(values) > as_share))[:1], *bare]
    )
    if doubtful := [row for row, n in numbers.items() if not n.is_clear]:
        marks = {mark for mark in ".," if simple.match(f"[{mark}]").any()}
        marks |= _marks_shown(numbers.values())
        decimal = decimal or _decimal_mark(table, column, marks, doubtful[0])
    worth = {
        row: number.values.get(decimal or ".", next(iter(number.values.values())))
        for row, number in numbers.items()
    }
    values[others] = np.array([worth.get(row, np.nan) for row in first_rows.tolist()])[positions]
    return values


def _marks_shown(numbers: Iterable[Written | None]) -> set[str]:
    """The decimal marks of those numbers that allow only one."""
    return {mark for n in numbers if n and len(n.values) == 1 for mark in n.values}


def _decimal_mark(table: Table, column: Column, marks: set[str], row: int) -> str:
    """What the column shows; else the other columns; else the custom for this delimiter."""
    marks = marks or _marks_shown(n for c in table.columns for n in c.sampled_numbers.values())
    if len(marks) == 1:
        return marks.pop()
    usual, unusual = _CUSTOMS.get(table.delimiter, _NO_CUSTOM)
    if not marks and not column.cells.match(unusual).any():
        return usual
    raise Unclear(
        _("{place} could have decimals or thousands. Which is the decimal mark?").format(
            place=column.place(row)
        ),
        _("Say so with --decimal . or --decimal ,"),
        "decimal",
        {".": _("a point: 1,234.5"), ",": _("a comma: 1.234,5")},
    )


def _check_units(column: Column, units: dict[str, int], bare_rows: list[int]) -> None:
    """A bare number may share a column with dollars, but 40 beside 85% could mean two things."""
    rows = [*units.values(), *(bare_rows[:1] if "%" in units else ())]
    if len(rows) > 1:
        first, second = sorted(rows)[:2]
        problem = _("{place} is not in the same unit as line {line}.")
        raise DataError(problem.format(place=column.place(second), line=column.lines[first]))
