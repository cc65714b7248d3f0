"""Finds a table in a text: what separates its cells, and which row, if any, names its columns."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise, takewhile
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from own_data.reading.spelling import NUMBER_GAPS, folded, is_number

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = "\t;,|"
"""The earlier wins a tie: a file with semicolons often has decimal commas too."""
_SAMPLE_BYTES = 300_000
_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 20
_NEARLY_ALL = 0.9
_FEW_ROWS = 5
_PROSE = 30
"""Cells that are usually this long are sentences, and a single word above them is a name."""
_EXCEL_HINT = re.compile(rb'"?sep=([\t;,|])"?[,;\t]*\n', re.IGNORECASE)


class Layout(NamedTuple):
    delimiter: str
    names: list[str]
    """Empty, for a column that has none."""
    start: int
    """Where the rows of data begin."""
    first_line: int
    extra_header_lines: list[int]

    @property
    def has_header(self) -> bool:
        return any(self.names)


class _Row(NamedTuple):
    cells: list[str]
    keys: list[str]
    """The cells at either end of the row, folded."""
    start: int
    line: int
    end: int
    next_line: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.keys))


def split_rows(lines: Iterable[str], delimiter: str, **dialect: Any) -> "Reader":
    if delimiter == " ":
        lines = (line.rstrip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect)


def find_layout(data: bytes, label: str = "") -> Layout | None:
    """None if no delimiter makes two columns. `label` can tell a header from a title above it."""
    hint = _EXCEL_HINT.match(data)
    trials: list[tuple[int, Layout]] = []
    for delimiter in hint[1].decode() if hint else _DELIMITERS + " ":
        rows = _sample(data, delimiter)[bool(hint) :]
        widths = Counter(len(row.cells) for row in rows if row.filled > 1)
        if not widths:
            continue
        ((width, even),) = widths.most_common(1)
        # Words and dates have spaces too, so they count only if no delimiter reads the top row.
        working = (2 * n > even for n, found in trials if found.has_header or not found.start)
        if delimiter == " " and any(working):
            continue
        layout = _layout(data, delimiter, rows, width, folded(label))
        below = [len(row.cells) for row in rows if row.start >= layout.start]
        # A wrong delimiter may cut all the data alike, but seldom finds a header to match.
        fits = layout.has_header and len(layout.names) == width and below[:1] != [1]
        if delimiter != " " or 2 * even > len(rows):
            trials.append((min(below.count(width), int(_NEARLY_ALL * len(rows))) + fits, layout))
    return max(trials, key=lambda trial: trial[0])[1] if trials else None


def _sample(data: bytes, delimiter: str) -> list[_Row]:
    stream, rows, start, line = io.BytesIO(data), [], 0, 1
    reader = split_rows(map(bytes.decode, stream), delimiter)
    with contextlib.suppress(csv.Error):  # An endless cell. Reading the rows will report it.
        for cells in islice(reader, 10 * _SAMPLE_ROWS):
            if "".join(cells).strip():
                ends = cells[:_SAMPLE_COLUMNS] + cells[_SAMPLE_COLUMNS:][-_SAMPLE_COLUMNS:]
                keys = [folded(cell) for cell in (ends if any(ends) else cells)]
                rows.append(_Row(cells, keys, start, line, stream.tell(), reader.line_num + 1))
            start, line = stream.tell(), reader.line_num + 1
            if len(rows) == _SAMPLE_ROWS or (start > _SAMPLE_BYTES and len(rows) > 4 * _FEW_ROWS):
                break
    return rows


def _layout(data: bytes, delimiter: str, rows: list[_Row], width: int, label: str) -> Layout:
    """The header is above the first row of data, or there is none."""
    half = sorted(row.filled for row in rows)[3 * len(rows) // 4] / 2
    full = [row for row in rows if row.filled > max(half, 1) or _is_sparse_header(row, width)]
    full = full or rows
    body = _Body([row for row in full[1:] if len(row.cells) == width])
    above_data = [full[0], *takewhile(body.has_a_word_over_numbers, full[1:-1])]
    if body.is_like_data(full[0]):
        del above_data[1:]
    header = full[0]
    for above, row in pairwise(above_data):
        is_named = label in row.keys and label not in header.keys and bool(label)
        is_set_apart = row.line > above.next_line and label not in filter(None, header.keys)
        is_fuller = header.filled < row.filled or len(header.cells) > len(row.cells) == width
        if body.is_wording(row) and (is_named or is_set_apart or is_fuller):
            header = row
    if not body.could_be_names(header):
        return Layout(delimiter, [""] * width, header.start, header.line, [])
    top = [header, *takewhile(body.is_wording, above_data[above_data.index(header) + 1 :])]
    below = [row.cells for row in rows if row.start >= top[-1].end]
    # Commas may be splitting decimals, but R puts its row names in quotes.
    may_name_rows = delimiter != "," or data.startswith(b'"', header.end)
    names = _names(header.cells, below, width, may_name_rows=may_name_rows)
    extra = [row.line for row in top[1:]]
    return Layout(delimiter, names, top[-1].end, top[-1].next_line, extra)


def _is_sparse_header(row: _Row, width: int) -> bool:
    """R leaves out the heading of its row names, and pandas leaves it empty."""
    return row.filled > 1 and len(row.cells) in (width - 1, width) and all(row.keys[1:])


class _Body:
    """What the rows further down have in each column, to tell names from more of the same."""

    def __init__(self, rows: list[_Row]) -> None:
        self._rows = len(rows)
        self._columns = [
            Counter(key for key in keys if key not in NUMBER_GAPS)
            for keys in zip(*(row.keys for row in rows), strict=False)
        ]
        self._numeric = [
            n
            for n, seen in enumerate(self._columns)
            if 2 * sum(times for key, times in seen.items() if is_number(key)) > seen.total()
        ]

    def _over_numbers(self, row: _Row) -> list[str]:
        keys = [row.keys[n] for n in self._numeric if n < len(row.keys)]
        return [key for key in keys if key not in NUMBER_GAPS]

    def is_like_data(self, row: _Row) -> bool:
        return bool(self._over_numbers(row)) and not self.has_a_word_over_numbers(row)

    def has_a_word_over_numbers(self, row: _Row) -> bool:
        return not all(map(is_number, self._over_numbers(row)))

    def _has_words_over_numbers(self, row: _Row) -> bool:
        keys = self._over_numbers(row)
        return 2 * sum(not is_number(key) for key in keys) > len(keys)

    def is_wording(self, row: _Row) -> bool:
        """Like names, a survey's questions or a row of units: nothing in it is like the data."""
        is_new = all(seen[key] <= 1 for key, seen in zip(row.keys, self._columns, strict=False))
        return is_new and self._has_words_over_numbers(row) and self._rows > _FEW_ROWS

    def could_be_names(self, row: _Row) -> bool:
        keys = self._over_numbers(row)
        is_new = any(seen[key] < 2 for key, seen in zip(row.keys, self._columns, strict=False))
        if self._has_words_over_numbers(row) or (is_new and _counts_up(keys)):
            return True
        votes = sum(-1 if is_number(key) else 2 for key in keys)
        for n, (key, seen) in enumerate(zip(row.keys, self._columns, strict=False)):
            if n in self._numeric or not seen:
                continue
            if seen[key] > 1:
                votes -= 1
            elif 2 * len(seen) <= seen.total() or (
                median(map(len, seen)) > _PROSE and key.isidentifier()
            ):
                votes += 1
        # Years and sizes can head columns, if a word heads some other column of numbers.
        is_mixed = len(set(keys)) == len(keys) and any(key[0].isalpha() for key in keys)
        return votes >= 0 or (is_mixed and not any(re.fullmatch(r"\d+\.\d+", k) for k in keys))


def _counts_up(keys: list[str]) -> bool:
    """As the headings 0, 1, 2, 3 of a pandas table do, or a run of years."""
    numbers = [int(key) for key in keys[:_SAMPLE_COLUMNS] if re.fullmatch(r"\d{1,4}", key)]
    is_all = len(numbers) == len(keys[:_SAMPLE_COLUMNS]) > 3
    return is_all and all(b == a + 1 for a, b in pairwise(numbers))


def _names(
    header: list[str], below: list[list[str]], width: int, *, may_name_rows: bool
) -> list[str]:
    """The header's cells, with empty names for what the rows have beyond it."""
    if not any(cell.strip() for cells in below for cell in cells[len(header) :]):
        return header + [""] * (width - len(header))
    # R gives its row names no heading.
    row_names = {cells[0] for cells in below if len(cells) == len(header) + 1}
    if may_name_rows and len(row_names) == len(below) > 2:
        return ["", *header]
    return header
