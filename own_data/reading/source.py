"""From a path to text, in UTF-8. The file is only ever read."""

import csv
import io
import os
import re
from pathlib import Path

from coursekit.i18n import _
from coursekit.text import reason
from own_data.reading.problem import DataError, shown

MOST_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A zip archive, as .xlsx and .ods are, and the container of .xls.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ARFF = re.compile(rb"(?:\s*+%.*+\n)*+\s*+@relation\s", re.IGNORECASE)


def read_source(path: Path) -> tuple[bytes, list[str]]:
    """The text, and for a workbook its sheets' names, beginning with the one that was read."""
    data, name = _read_bytes(path), shown(path.name)
    if data.startswith(_WORKBOOK_SIGNATURES):
        if path.suffix.lower() == ".zip":
            raise DataError(_("{file} is a zip archive. Unpack it first.").format(file=name))
        return _first_sheet(data, name)
    # Some programs give an Excel name to plain text, which is readable, or to HTML, which is not.
    if path.suffix.lower() in WORKBOOKS and data[:99].lstrip().startswith(b"<"):
        raise _unreadable_workbook(name)
    if not data.isascii() or b"\0" in data:
        data = _decoded(data, name).encode(errors="replace")
    if _ARFF.match(data):
        problem = _("{file} is in Weka's ARFF format. Save it as CSV, and use that file.")
        raise DataError(problem.format(file=name))
    return data, []


def _decoded(data: bytes, name: str) -> str:
    import logging

    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It would warn on the screen.
    # A byte-order mark wins; then the first of these that fits. It does not guess from statistics.
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if found.unicode_markup is None or "\0" in found.unicode_markup:
        problem = _("{file} is not plain text. Unpack it, or save it as CSV in UTF-8.")
        raise DataError(problem.format(file=name))
    if not (found.original_encoding or "").startswith("utf"):
        _refuse_damaged_utf8(data, name)
    return found.unicode_markup


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """Read as Windows-1252 for the sake of a few bad bytes, every good accent would be garbled."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    if 10 * good >= bad:
        before, _mark, after = text.partition("\ufffd")
        start = before.rpartition("\n")[2][-15:]
        problem = _(
            "{file} is in UTF-8, but line {line} has a character that is not: “{text}”. Type it "
            "again, and save the file as UTF-8."
        )
        excerpt = shown(start + "\ufffd" + after[:15].partition("\n")[0])
        raise DataError(problem.format(file=name, line=before.count("\n") + 1, text=excerpt))


def _first_sheet(data: bytes, name: str) -> tuple[bytes, list[str]]:
    """The first one with cells in it, as text with a line for each of its rows."""
    import zipfile

    from python_calamine import CalamineError, load_workbook

    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                    raise _too_large(name)
        workbook = load_workbook(io.BytesIO(data))
        sheets = (
            workbook.get_sheet_by_name(title, load_merged_cells=False)
            for title in workbook.sheet_names
        )
        sheet = next((sheet for sheet in sheets if sheet.height), None)
        rows = sheet.to_python(skip_empty_area=False) if sheet else []
    except (CalamineError, zipfile.BadZipFile) as error:
        raise _unreadable_workbook(name) from error
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(map(_as_text, row) for row in rows)
    titles = sorted(workbook.sheet_names, key=lambda title: not sheet or title != sheet.name)
    return text.getvalue().replace("\0", "").encode(), titles


def _as_text(cell: object) -> str:
    """A number is written so that it cannot be taken for thousands, as 1.234 could."""
    if not isinstance(cell, float):
        return " ".join(str(cell).split())
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." else text


def _unreadable_workbook(name: str) -> DataError:
    problem = _("{file} cannot be read as a workbook. Save its sheet as CSV, and use that file.")
    return DataError(problem.format(file=name))


def _too_large(name: str) -> DataError:
    problem = _("{file} is larger than the limit of {limit} MB. Use a sample of its rows.")
    return DataError(problem.format(file=name, limit=MOST_BYTES // 10**6))


def check_size(path: Path) -> None:
    """This module loads no numpy, so that a command can refuse a file at once."""
    if os.path.isfile(path) and os.path.getsize(path) > MOST_BYTES:
        raise _too_large(shown(path.name))


def _read_bytes(path: Path) -> bytes:
    name = shown(path.name or str(path))
    try:
        if path.is_dir():
            raise DataError(_("{file} is a folder. Choose a CSV file in it.").format(file=name))
        check_size(path)
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # A pipe does not tell its size.
    except (OSError, ValueError) as error:
        problem = _("Cannot read {file}: {cause}.")
        raise DataError(problem.format(file=name, cause=reason(error))) from error
    if len(data) > MOST_BYTES:
        raise _too_large(name)
    return data
