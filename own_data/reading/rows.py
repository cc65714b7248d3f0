"""The rows below the header, as columns of one length, each row with its line in the file."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts
from own_data.reading.cells import Cells
from own_data.reading.cutting import count_lines, cut, unquoted
from own_data.reading.layout import Layout, split_rows
from own_data.reading.problem import DataError
from own_data.reading.spelling import PADDING, tidied, written_number

_TOTAL = re.compile(r"(grand total|total general|total(s|es)?|suma?|average|promedio)[ :]*", re.I)
_WELL_QUOTED = rb'(?:[^"]*+(?<![^%b\n])(?:"[^"\n]*+")++(?![^%b\n]))*+[^"]*+'
"""Quotes that go around whole cells, each on one line, or are doubled inside them."""
_ALIGNING = (b"\t", b"  ", b"\n ", b" \n")
"""Where spaces separate cells, these only line them up."""
_CELLS_A_STEP = 200_000
_CELL_END, _ROW_END = "\0", "\x1e"


class Oddity(Enum):
    SHORT_ROW = auto()
    STRAY_QUOTE = auto()
    ROWS_IN_A_CELL = auto()
    EXTRA_HEADER = auto()
    TOTALS = auto()


Oddities = dict[Oddity, list[int]]
"""The lines on which each was met."""


class Rows(NamedTuple):
    columns: list[Cells]
    lines: Counts
    oddities: Oddities


def read_rows(data: bytes, layout: Layout, on_step: Callable[[], None]) -> Rows:
    """Every line of `data` ends in a line feed."""
    columns, lines, oddities = _regular_rows(data, layout) or _any_rows(data, layout, on_step)
    blank = _rows_like(columns, [""] * len(columns))
    headers = _rows_like(columns, layout.names) if layout.has_header else blank[:0]
    if extra := [*layout.extra_header_lines, *lines[headers].tolist()]:
        oddities[Oddity.EXTRA_HEADER] = extra
    is_kept = np.ones(len(lines), np.bool_)
    is_kept[blank] = is_kept[headers] = False
    if is_kept.any() and _is_total(columns, last := len(lines) - 1 - int(is_kept[::-1].argmax())):
        is_kept[last], oddities[Oddity.TOTALS] = False, [int(lines[last])]
    if not is_kept.all():
        kept = np.flatnonzero(is_kept)
        columns, lines = [column.take(kept) for column in columns], lines[kept]
    return Rows(columns, lines, oddities)


def _regular_rows(data: bytes, layout: Layout) -> Rows | None:
    """Most files can simply be cut at each delimiter, many times faster than `csv` reads them."""
    start, delimiter = layout.start, layout.delimiter.encode()
    if delimiter == b" " and any(
        data.find(padding, max(start - 1, 0)) >= 0 for padding in _ALIGNING
    ):
        return None
    lines = np.arange(layout.first_line, count_lines(data) + 1)
    if data.find(b'"', start) >= 0:
        body = memoryview(data)[start:]
        if not re.fullmatch(_WELL_QUOTED % (delimiter, delimiter), body):
            return None
        data, start, delimiter = (
            unquoted(body, delimiter, _CELL_END.encode()),
            0,
            _CELL_END.encode(),
        )
    if columns := cut(data, start, delimiter + b"\n", len(lines), len(layout.names)):
        return Rows(columns, lines, {})
    return None


def _any_rows(data: bytes, layout: Layout, on_step: Callable[[], None]) -> Rows:
    width, even, lines = len(layout.names), io.BytesIO(), []
    oddities: Oddities = defaultdict(list)
    records = _records(data, layout, oddities)
    while block := list(islice(records, 1 + _CELLS_A_STEP // width)):
        on_step()
        for line, cells in block:
            if len(cells) > width and "".join(cells[width:]).strip():
                raise _too_many_cells(line, len(cells), layout)
            if len(cells) < width and "".join(cells).strip():
                oddities[Oddity.SHORT_ROW].append(line)
            if len(cells) != width:
                cells[:] = (cells + [""] * width)[:width]
        lines.append(np.array([line for line, _cells in block]))
        even.write("".join([_CELL_END.join(cells) + _ROW_END for _line, cells in block]).encode())
    columns = cut(even.getvalue(), 0, (_CELL_END + _ROW_END).encode(), sum(map(len, lines)), width)
    assert columns
    return Rows(columns, np.concatenate([np.empty(0, np.int64), *lines]), dict(oddities))


def _records(data: bytes, layout: Layout, oddities: Oddities) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and its cells. A stray quote is text, and swallows no rows."""
    stream = io.BytesIO(data.replace(_ROW_END.encode(), b" "))
    stream.seek(layout.start)
    reader = split_rows(map(bytes.decode, stream), layout.delimiter, strict=True)
    line, width = layout.first_line, len(layout.names)
    while (start := stream.tell()) < len(data):
        earlier = reader.line_num
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        span = reader.line_num - earlier
        if cells is not None and span > 1:
            texts = data[start : stream.tell()].decode().rstrip("\n").split("\n")
            rows = list(split_rows(texts, layout.delimiter, quoting=csv.QUOTE_NONE))
            if all(len(row) == width for row in rows if row):
                if layout.delimiter == "\t" or _have_the_same_numbers(rows):
                    cells = None
                else:
                    oddities[Oddity.ROWS_IN_A_CELL].append(line)
        if cells is None:
            stream.seek(start)
            cells, span = _by_itself(stream.readline().decode(), line, layout), 1
            oddities[Oddity.STRAY_QUOTE].append(line)
        yield line, cells
        line += span


def _have_the_same_numbers(rows: list[list[str]]) -> bool:
    """Whether some column holds a number in each of them, as lines of prose would not."""
    columns = zip(*filter(None, rows), strict=True)
    return any(all(map(written_number, column)) for column in columns)


def _by_itself(text: str, line: int, layout: Layout) -> list[str]:
    try:
        cells = next(split_rows([text], layout.delimiter, quoting=csv.QUOTE_NONE))
        if len(cells) == len(layout.names):
            return cells
        if text.count('"') % 2 == 0:
            return next(split_rows([text], layout.delimiter))
    except csv.Error as error:
        problem = _("Line {line} is too long to be part of a table.")
        raise DataError(problem.format(line=line)) from error
    raise DataError(
        _("Line {line} opens a quote that it does not close properly.").format(line=line)
    )


def _too_many_cells(line: int, count: int, layout: Layout) -> DataError:
    problem = _(
        "Line {line} has {cells} cells, but the header has {width}. A cell that "
        "contains “{delimiter}” needs quotes around it."
    )
    mark = layout.delimiter.replace("\t", "tab")
    return DataError(
        problem.format(line=line, cells=count, width=len(layout.names), delimiter=mark)
    )


def _rows_like(columns: list[Cells], texts: list[str]) -> Counts:
    """The rows that hold these texts, give or take some padding."""
    rows: Counts | None = None
    pairs = list(zip(columns, map(tidied, texts), strict=True))
    for column, text in pairs:  # A look at the first byte rules out nearly every row.
        allowed = np.isin(np.arange(256), [*PADDING.encode(), *(text.encode()[:1] or b"\0")])
        fits = allowed.take((column if rows is None else column.take(rows)).first_bytes)
        if not len(rows := np.flatnonzero(fits) if rows is None else rows[fits]):
            return rows
    assert rows is not None
    for column, text in pairs:
        cells, positions = column.take(rows).distinct()
        rows = rows[np.array([tidied(cell) == text for cell in cells], np.bool_)[positions]]
    return rows


def _is_total(columns: list[Cells], row: int) -> bool:
    """Its first filled cell says so, and is not a category that other rows have too."""
    first = next(column for column in columns if tidied(column[row]))
    word = first[row]
    return bool(_TOTAL.fullmatch(tidied(word))) and sum(cell == word for cell in first) == 1
