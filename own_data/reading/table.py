"""A table of text cells, with named columns."""

import difflib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts
from own_data.reading.layout import find_layout
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.source import read_text
from own_data.reading.spelling import (
    NUMBER_GAPS,
    Written,
    folded,
    tidied,
    unaccented,
    written_number,
)

if TYPE_CHECKING:
    from own_data.reading.arrow import Cells


MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 100_000_000
SAMPLE_ROWS = 200


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Unique: `#3` for a third column with no heading, `age #5` for a repeated one."""
    heading: str
    cells: "Cells"
    lines: Counts

    @cached_property
    def sample(self) -> list[str]:
        """The different cells in some rows from all through the file."""
        rows = np.linspace(0, len(self.cells) - 1, SAMPLE_ROWS).astype(np.int64)
        return self.cells.take(rows).distinct()[0]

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
    short_lines: list[int]
    total_line: int | None

    def column(self, typed: str) -> Column:
        """By its name, or one that differs only in case, spaces or accents."""
        for same in (str, folded, unaccented):
            found = [c for c in self.columns if same(typed) in (same(c.name), same(c.heading))]
            if len(found) == 1:
                return found[0]
            if found:
                problem = _("Several columns are called “{name}”. Choose one of: {names}.")
                names = listed(column.name for column in found)
                raise DataError(problem.format(name=shown(typed), names=names))
        raise DataError(self._unknown(typed))

    def _unknown(self, typed: str) -> str:
        names = {folded(column.name): column.name for column in self.columns}
        if near := difflib.get_close_matches(folded(typed), names, n=1):
            advice = _("Did you mean “{name}”?").format(name=shown(names[near[0]]))
        elif any(written_number(column.heading) for column in self.columns):
            advice = _("The first row must name the columns.")
        else:
            advice = ""
        problem = _("{file} has no column “{name}”. Its columns are: {names}. {advice}")
        return problem.format(
            file=self.name, name=shown(typed), names=listed(names.values(), 12), advice=advice
        ).strip()


def read_table(path: Path, label: str = "") -> Table:
    return parse_table(read_text(path), shown(path.name), label)


def parse_table(text: str, name: str, label: str = "") -> Table:
    """`label` helps to tell the header from a title above it."""
    if not text or text.isspace():
        raise DataError(_("{file} is empty.").format(file=name))
    if not (layout := find_layout(text, label)):
        problem = _("{file} needs two columns or more, separated by commas, semicolons or tabs.")
        raise DataError(problem.format(file=name))
    if len(layout.names) > MOST_COLUMNS:
        problem = _("{file} has {count} columns. The limit is {limit}.")
        raise DataError(problem.format(file=name, count=len(layout.names), limit=MOST_COLUMNS))
    from own_data.reading.rows import count_lines, read_rows

    body = text[layout.start :].lstrip("\ufeff") or "\n"
    if (line_count := count_lines(body)) > MOST_ROWS:
        problem = _("{file} has {count} rows. The limit is {limit}: use a sample of them.")
        raise DataError(problem.format(file=name, count=line_count, limit=MOST_ROWS))
    if line_count * len(layout.names) > MOST_CELLS:
        problem = _("{file} has more than {limit} cells, which is the limit.")
        raise DataError(problem.format(file=name, limit=MOST_CELLS))
    rows = read_rows(body, layout, line_count)
    if not len(rows.lines):
        raise DataError(_("{file} has a header, but no rows below it.").format(file=name))
    headings = [tidied(heading) for heading in layout.names]
    uses = Counter(headings)
    columns = []
    for number, (heading, cells) in enumerate(zip(headings, rows.columns, strict=True), start=1):
        unique = heading if heading and uses[heading] == 1 else f"{heading} #{number}".lstrip()
        if heading or not cells.trimmed().are_empty().all():
            columns.append(Column(unique, heading, cells, rows.lines))
    return Table(name, layout.delimiter, columns, rows.lines, rows.short_lines, rows.total_line)
