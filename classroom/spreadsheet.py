"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable, Sequence

from coursekit.text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Sequence[object]], *, may_have_bom: bool = True) -> bytes:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_as_text, row) for row in rows)
    text = sheet.getvalue()
    # Excel needs the byte-order mark to read José as José.
    return text.encode("utf-8-sig" if may_have_bom and not text.isascii() else "utf-8")


def _as_text(cell: object) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = " ".join(printable(str(cell)).split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
