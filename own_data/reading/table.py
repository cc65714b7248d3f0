"""A table of text cells, with named columns."""

import difflib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts
from own_data.reading.cells import Cells
from own_data.reading.layout import find_layout
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.rows import Oddities, read_rows
from own_data.reading.source import read_source
from own_data.reading.spelling import (
    NUMBER_GAPS,
    Written,
    folded,
    is_number,
    tidied,
    unaccented,
    written_number,
)

MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 100_000_000
SAMPLE_ROWS = 200


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Unique: `#3` for a third column with no heading, `age #5` for a repeated one."""
    heading: str
    cells: Cells
    lines: Counts

    @cached_property
    def sample(self) -> list[str]:
        """The different cells in some rows from all through the file."""
        rows = np.linspace(0, len(self.cells) - 1, SAMPLE_ROWS).astype(np.int64)
        return list(dict.fromkeys(self.cells.take(rows)))

    @cached_property
    def sampled_numbers(self) -> dict[str, Written | None]:
        """The sample without its gaps, folded, and each cell as a number if it is one."""
        cells = map(folded, self.sample)
        return {cell: written_number(cell) for cell in cells if cell not in NUMBER_GAPS}

    def place(self, row: int) -> str:
        return _("Line {line}, column “{column}”: “{cell}”").format(
            line=self.lines[row], column=shown(self.name), cell=shown(self.cells[row])
        )


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    delimiter: str
    columns: list[Column]
    lines: Counts
    """Where each row begins in the file."""
    oddities: Oddities
    sheets: list[str] = field(default_factory=list)
    """A workbook's, beginning with the one that was read."""

    @property
    def has_header(self) -> bool:
        return any(column.heading for column in self.columns)

    def column(self, typed: str) -> Column:
        """By its name, or one that differs only in case, spaces or accents. 3 can stand for #3."""
        for same in (str, folded, unaccented, lambda name: name.removeprefix("#")):
            key = same(typed)
            found = [c for c in self.columns if key in (same(c.name), same(c.heading))]
            if len(found) == 1:
                return found[0]
            if found:
                problem = _("Several columns are called “{name}”. Choose one of: {names}.")
                names = listed(column.name for column in found)
                raise DataError(problem.format(name=shown(typed), names=names))
        raise DataError(self._unknown(typed))

    def _unknown(self, typed: str) -> str:
        names = {folded(column.name): column.name for column in self.columns}
        holders = (c for c in self.columns if folded(typed) in map(folded, c.sample))
        if not self.has_header:
            advice = _("Its first row looks like data, so the columns are named by number.")
        elif not is_number(typed) and (holder := next(holders, None)):
            advice = _("“{name}” is a value of “{column}”.")
            advice = advice.format(name=shown(typed), column=shown(holder.name))
        elif near := difflib.get_close_matches(folded(typed), names, n=1):
            advice = _("Did you mean “{name}”?").format(name=shown(names[near[0]]))
        else:
            advice = ""
        problem = _("{file} has no column “{name}”. Its columns are: {names}. {advice}")
        return problem.format(
            file=self.name, name=shown(typed), names=listed(names.values(), 12), advice=advice
        ).strip()


def read_table(path: Path, label: str = "", on_step: Callable[[], None] = lambda: None) -> Table:
    data, sheets = read_source(path)
    return replace(parse_table(data, shown(path.name), label, on_step), sheets=sheets)


def parse_table(
    data: bytes, name: str, label: str = "", on_step: Callable[[], None] = lambda: None
) -> Table:
    """`data` is UTF-8. `label` helps to tell the header from a title. `on_step` may cancel."""
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.endswith(b"\n") or data.endswith(b"\n\n"):
        data = data.rstrip(b"\n") + b"\n"
    if data.isspace():
        raise DataError(_("{file} is empty.").format(file=name))
    if (line_count := data.count(b"\n") - 1) > MOST_ROWS:
        problem = _("{file} has {count} rows. The limit is {limit}: use a sample of them.")
        raise DataError(problem.format(file=name, count=line_count, limit=MOST_ROWS))
    if not (layout := find_layout(data, label)):
        problem = _("{file} needs two columns or more, separated by commas, semicolons or tabs.")
        raise DataError(problem.format(file=name))
    if len(layout.names) > MOST_COLUMNS:
        problem = _("{file} has {count} columns. The limit is {limit}.")
        raise DataError(problem.format(file=name, count=len(layout.names), limit=MOST_COLUMNS))
    if line_count * len(layout.names) > MOST_CELLS:
        problem = _("{file} has more than {limit} cells, which is the limit.")
        raise DataError(problem.format(file=name, limit=MOST_CELLS))
    rows = read_rows(data, layout, on_step)
    if not len(rows.lines):
        raise DataError(_("{file} has a header, but no rows below it.").format(file=name))
    headings = [tidied(heading) for heading in layout.names]
    uses = Counter(headings)
    columns = []
    for number, (heading, cells) in enumerate(zip(headings, rows.columns, strict=True), start=1):
        unique = heading if heading and uses[heading] == 1 else f"{heading} #{number}".lstrip()
        if heading or any(map(tidied, cells)):
            columns.append(Column(unique, heading, cells, rows.lines))
    return Table(name, layout.delimiter, columns, rows.lines, rows.oddities)
