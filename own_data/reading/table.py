"""A table of text cells, with named columns."""

import difflib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts
from own_data.reading.cells import Cells
from own_data.reading.cutting import count_lines
from own_data.reading.layout import find_layout
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.rows import Oddities, read_rows
from own_data.reading.source import read_source
from own_data.reading.spelling import (
    NUMBER_GAPS,
    Written,
    folded,
    is_number,
    marks_shown,
    tidied,
    unaccented,
    written_number,
)

MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 100_000_000
SAMPLE_ROWS = 200
_PLAIN_LINES = re.compile(r"(?:(?:-?[0-9]++(?:\.[0-9]++)?(?:e[-+]?[0-9]{1,3})?|NA|)\0)*+")
_CLEAR_POINT = re.compile(r"\.(?!\d{3}(?!\d))|(?<!\d)0\.|\d{4}\.")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Unique: `#3` for a third column with no heading, `age #5` for a repeated one."""
    heading: str
    cells: Cells
    lines: Counts
    is_row_names: bool = False
    """The first column, with no heading though others have one, as R and pandas write it."""

    @cached_property
    def sample(self) -> list[str]:
        """The different cells in some rows from all through the file."""
        count = len(self.cells)
        rows = np.linspace(0, count - 1, min(count, SAMPLE_ROWS)).round().astype(np.int64)
        return list(dict.fromkeys(self.cells.take(rows)))

    @cached_property
    def sampled_cells(self) -> list[str]:
        """The sample without its gaps, folded."""
        cells = self.sample if self._is_plain else dict.fromkeys(map(folded, self.sample))
        return [cell for cell in cells if cell not in NUMBER_GAPS and cell != "NA"]

    @cached_property
    def sampled_numbers(self) -> dict[str, Written | None]:
        """Each of those as a number, if it is one."""
        return {cell: written_number(cell) for cell in self.sampled_cells}

    @cached_property
    def sampled_words(self) -> list[str]:
        if self._is_plain:
            return []
        return [cell for cell, number in self.sampled_numbers.items() if number is None]

    @cached_property
    def sampled_marks(self) -> set[str]:
        """The decimal marks that the sample leaves no doubt about."""
        if self._is_plain:
            return {"."} if _CLEAR_POINT.search("\n".join(self.sample)) else set()
        return marks_shown(self.sampled_numbers.values())

    @cached_property
    def _is_plain(self) -> bool:
        """Numbers as a program writes them. A wide table has too many to look at one by one."""
        return bool(_PLAIN_LINES.fullmatch("\0".join(self.sample) + "\0"))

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

    @cached_property
    def sampled_marks(self) -> set[str]:
        return {mark for column in self.columns for mark in column.sampled_marks}

    def column(self, typed: str) -> Column:
        """By its name, or one that differs only in case, spaces or accents. 3 can stand for #3."""
        if typed in self._by_name:
            return self._by_name[typed]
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

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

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
    if (line_count := count_lines(data) - 1) > MOST_ROWS:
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
            is_row_names = number == 1 and not heading and layout.has_header
            columns.append(Column(unique, heading, cells, rows.lines, is_row_names))
    return Table(name, layout.delimiter, columns, rows.lines, rows.oddities)
