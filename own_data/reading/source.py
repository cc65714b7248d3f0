"""From a path to text. The file is only ever read."""

import logging
from pathlib import Path

from coursekit.i18n import _
from coursekit.text import reason
from own_data.reading.problem import DataError, shown

MOST_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
# A zip archive, as .xlsx and .ods are, and the container of .xls.
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path) -> str:
    data, name = _read_bytes(path), shown(path.name)
    # Some programs give an Excel name to plain text, which is readable, or to HTML, which is not.
    is_web_page = path.suffix.lower() in WORKBOOKS and data[:99].lstrip().startswith(b"<")
    if data.startswith(_WORKBOOK_SIGNATURES) or is_web_page:
        if path.suffix.lower() == ".zip":
            raise DataError(_("{file} is a zip archive. Unpack it first.").format(file=name))
        problem = _("{file} is a workbook. Save its sheet as CSV, and use that file.")
        raise DataError(problem.format(file=name))
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It would warn on the screen.
    # A byte-order mark wins; then the first of these that fits. It does not guess from statistics.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        problem = _("{file} is not plain text. Unpack it, or save it as CSV in UTF-8.")
        raise DataError(problem.format(file=name))
    return text


def _read_bytes(path: Path) -> bytes:
    name = shown(path.name or str(path))
    try:
        if path.is_dir():
            raise DataError(_("{file} is a folder. Choose a CSV file in it.").format(file=name))
        if path.stat().st_size <= MOST_BYTES:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)  # A pipe does not tell its size.
            if len(data) <= MOST_BYTES:
                return data
    except (OSError, ValueError) as error:
        problem = _("Cannot read {file}: {cause}.")
        raise DataError(problem.format(file=name, cause=reason(error))) from error
    problem = _("{file} is larger than the limit of {limit} MB. Use a sample of its rows.")
    raise DataError(problem.format(file=name, limit=MOST_BYTES // 10**6))
