"""Finds a table in a text: what separates its cells, and which row names its columns."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from own_data.reading.spelling import GAPS, folded, written_number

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
            ((width, _count),) = widths.most_common(1)
            header = _header(rows, folded(label))
            below = [row.cells for row in rows if row.end > header.end]
            # Commas may be splitting decimals, but R puts its row names in quotes.
            may_name_rows = delimiter != "," or text.startswith('"', header.end)
            names = _names(header.cells, below, width, may_name_rows=may_name_rows)
            layout = Layout(delimiter, names, header.end, header.last_line + 1)
            # A wrong delimiter may cut all the data alike, but seldom finds a header to match.
            fits = len(names) == width and all(len(cells) > 1 for cells in below[:1])
            trials.append((fits + sum(len(cells) == width for cells in below), layout))
    return max(trials, key=lambda trial: trial[0])[1] if trials else None


def _rows(sample: str, delimiter: str) -> Iterator[_Row]:
    stream = io.StringIO(sample, newline="")
    reader = csv.reader(stream, delimiter=delimiter)
    with contextlib.suppress(csv.Error):  # An endless cell. Reading the rows will report it.
        for cells in reader:
            if "".join(cells).strip():
                keys = [folded(cell) for cell in cells if len(cells) <= _SAMPLE_COLUMNS or cell]
                yield _Row(cells, keys[:_SAMPLE_COLUMNS], stream.tell(), reader.line_num)


def _header(rows: list[_Row], label: str) -> _Row:
    """The fullest row of names above the data, or failing that, the first full row."""
    half = sorted(row.filled for row in rows)[3 * len(rows) // 4] / 2
    seen = Counter(place for row in rows for place in enumerate(row.keys))

    is_number = {key: bool(written_number(key)) for _column, key in seen}
    numbers = Counter(column for column, key in seen.elements() if is_number[key])

    def is_data(row: _Row) -> bool:
        """A header may have a number, such as a year, but it also has words above numbers."""
        cells = [(column, key) for column, key in enumerate(row.keys) if key]
        if any(key in GAPS or seen[column, key] > 1 for column, key in cells):
            return True
        words = [column for column, key in cells if not is_number[key]]
        return len(words) < len(cells) and all(2 * numbers[c] <= len(rows) for c in words)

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
        return full[0]
    above_data = [row for row in candidates if row is not full[-1]]  # A short table's footer.
    # A title gains nothing by having more commas than the data has.
    widest = max(len(row.cells) for row in [r for r in full if r not in candidates] or full)
    return max(reversed(above_data or candidates), key=lambda row: min(row.filled, widest))


def _names(
    header: list[str], below: list[list[str]], width: int, *, may_name_rows: bool
) -> list[str]:
    """The header's cells, with empty names for what the rows have beyond it."""
    if not any(cell.strip() for cells in below for cell in cells[len(header) :]):
        return header + [""] * (width - len(header))
    # R gives its row names no heading.
    row_names = {cells[0] for cells in below if len(cells) == len(header) + 1}
    has_row_names = may_name_rows and len(row_names) == len(below) > 2
    return [""] * has_row_names + header
