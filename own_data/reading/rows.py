"""The rows below the header, as columns of one length, each row with its line in the file."""

import csv
import io
import re
from typing import NamedTuple

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts
from own_data.reading.arrow import Cells, parse
from own_data.reading.layout import Layout
from own_data.reading.problem import DataError
from own_data.reading.spelling import folded

_TOTAL = r"(?i)^\s*(grand total|total general|total(s|es)?|suma?|average|promedio)[\s:]*$"


class Rows(NamedTuple):
    columns: list[Cells]
    lines: Counts
    short_lines: list[int]
    """Rows that stop early. The cells that they lack are empty."""
    total_line: int | None
    """A last row that adds up the others, which is left out."""


def count_lines(text: str) -> int:
    breaks = text.count("\n")
    if "\r" in text:
        breaks += text.count("\r") - text.count("\r\n")
    return breaks + (not text.endswith(("\n", "\r")))


def read_rows(body: str, layout: Layout, line_count: int) -> Rows:
    width = len(layout.names)
    columns, ragged = parse(body, layout.delimiter, width)
    count = len(columns[0]) + len(ragged)
    lines = layout.first_line + np.arange(count) if count == line_count else _starts(body, layout)
    short_lines: list[int] = []
    if ragged:
        evened, short_lines = _evened(ragged, layout, lines)
        is_ragged = np.isin(np.arange(count), list(ragged))
        order = np.argsort(np.argsort(is_ragged, kind="stable"))
        columns = [a.followed_by(b).take(order) for a, b in zip(columns, evened, strict=True)]
    blank = np.flatnonzero(columns[0].trimmed().are_empty())
    for column in columns[1:]:
        blank = blank[column.take(blank).trimmed().are_empty()]
    kept, total_line = np.delete(np.arange(count), blank), None
    if len(kept) and _is_total(columns, kept[-1]):
        kept, total_line = kept[:-1], int(lines[kept[-1]])
    if len(kept) < count:
        columns, lines = [column.take(kept) for column in columns], lines[kept]
    return Rows(columns, lines, short_lines, total_line)


def _is_total(columns: list[Cells], row: int) -> bool:
    """Its first filled cell says so, and is not a category that other rows have too."""
    first = next(column for column in columns if folded(column[row]) or column is columns[-1])
    return bool(re.match(_TOTAL, first[row])) and first.match(_TOTAL).sum() == 1


def _starts(body: str, layout: Layout) -> Counts:
    """Each row's first line, when cells span lines. A stray quote would swallow whole rows."""
    reader = csv.reader(io.StringIO(body, newline=""), delimiter=layout.delimiter, strict=True)
    starts = [layout.first_line]
    try:
        for _cells in reader:
            starts.append(layout.first_line + reader.line_num)
    except csv.Error as error:
        problem = _("Line {line} opens a quote that it does not close properly.")
        raise DataError(problem.format(line=starts[-1])) from error
    return np.array(starts[:-1])


def _evened(ragged: dict[int, str], layout: Layout, lines: Counts) -> tuple[list[Cells], list[int]]:
    width, short_lines, evened = len(layout.names), [], io.StringIO()
    writer = csv.writer(evened, delimiter=layout.delimiter)
    for position, text in ragged.items():
        line = int(lines[position])
        try:
            cells = next(csv.reader([text], delimiter=layout.delimiter, skipinitialspace=True))
        except csv.Error as error:
            problem = _("Line {line} is too long to be part of a table.")
            raise DataError(problem.format(line=line)) from error
        if "".join(cells[width:]).strip():
            problem = _(
                "Line {line} has {cells} cells, but the header has {width}. A cell that "
                "contains “{delimiter}” needs quotes around it."
            )
            mark = layout.delimiter.replace("\t", "tab")
            raise DataError(
                problem.format(line=line, cells=len(cells), width=width, delimiter=mark)
            )
        if len(cells) < width and "".join(cells).strip():
            short_lines.append(line)
        writer.writerow((cells + [""] * width)[:width])
    return parse(evened.getvalue(), layout.delimiter, width)[0], short_lines
