"""Finds a table in a text: what separates its cells, and which row names its columns."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from classroom.tables.spelling import GAPS, folded, written_number

_DELIMITERS = "\t;,|"
"""The earlier wins a tie: a file with semicolons often has decimal commas too."""
_SAMPLE_CHARACTERS = 1_000_000
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 50
_DATA_RUN = 5
"""So many rows of data in a row are the table itself, and not notes above it."""
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', re.IGNORECASE)


class Layout(NamedTuple):
    delimiter: str
    names: list[str]
    start: int
    """Where the text below the header begins."""
    first_line: int


class _Row(NamedTuple):
    cells: list[str]
    keys: list[str]
    end: int
    last_line: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.keys))


def find_layout(text: str, label: str = "") -> Layout | None:
    """None if no delimiter makes two columns. `label` is a column's name, if one is known."""
    hint = _EXCEL_HINT.match(text)
    trials = []
    for delimiter in hint[1] if hint and hint[1] in _DELIMITERS else _DELIMITERS:
        rows = list(islice(_rows(text[:_SAMPLE_CHARACTERS], delimiter), bool(hint), _SAMPLE_ROWS))
        widths = Counter(len(row.cells) for row in rows if row.filled > 1)
        if widths:
            ((width, agreeing),) = widths.most_common(1)
            header, is_worded = _header(rows, folded(label))
            # Commas may be splitting decimals, but R puts its row names in quotes.
            may_name_rows = delimiter != "," or text.startswith('"', header.end)
            names = _names(header, rows, width, may_name_rows=may_name_rows)
            layout = Layout(delimiter, names, header.end, header.last_line + 1)
            # A wrong delimiter may cut every row alike, but seldom leaves a header of words too.
            trials.append((agreeing * (1.5 if is_worded else 1), layout))
    return max(trials, key=lambda trial: trial[0])[1] if trials else None


def _rows(sample: str, delimiter: str) -> Iterator[_Row]:
    stream = io.StringIO(sample, newline="")
    reader = csv.reader(stream, delimiter=delimiter)
    with contextlib.suppress(csv.Error):  # An endless cell. Reading the rows will report it.
        for cells in reader:
            if "".join(cells).strip():
                keys = [folded(cell) for cell in cells if len(cells) <= _SAMPLE_COLUMNS or cell]
                yield _Row(cells, keys[:_SAMPLE_COLUMNS], stream.tell(), reader.line_num)


def _header(rows: list[_Row], label: str) -> tuple[_Row, bool]:
    """The fullest row of names above the data, or failing that, the first full row."""
    half = sorted(row.filled for row in rows)[3 * len(rows) // 4] / 2
    seen = Counter(place for row in rows for place in enumerate(row.keys))

    def is_data(row: _Row) -> bool:
        return any(
            key and (key in GAPS or seen[column, key] > 1 or written_number(key))
            for column, key in enumerate(row.keys)
        )

    full = [row for row in rows if row.filled > max(half, 1)] or rows
    worded, run = [], 0
    for row in full:
        run = run + 1 if is_data(row) else 0
        if not run:
            worded.append(row)
        if run == _DATA_RUN:
            break
    named = [row for row in full if label and label in row.keys]
    candidates = [row for row in worded if row in named] or named[:1] or worded
    if not candidates:
        return full[0], False
    above_data = [row for row in candidates if row is not full[-1]]  # A short table's footer.
    # A title gains nothing by having more commas than the data has.
    widest = max(len(row.cells) for row in [r for r in full if r not in candidates] or full)
    header = max(reversed(above_data or candidates), key=lambda row: min(row.filled, widest))
    return header, header in worded


def _names(header: _Row, rows: list[_Row], width: int, *, may_name_rows: bool) -> list[str]:
    """The header's cells, with empty names for what the rows have beyond it."""
    below = [row.cells for row in rows if row.end > header.end]
    if not any(cell.strip() for cells in below for cell in cells[len(header.cells) :]):
        return header.cells + [""] * (width - len(header.cells))
    # R gives its row names no heading.
    row_names = {cells[0] for cells in below if len(cells) == len(header.cells) + 1}
    has_row_names = may_name_rows and len(row_names) == len(below) > 2
    return [""] * has_row_names + header.cells
