"""The only caller of pyarrow. It is slow to load, so import this only to read a file.

Its own conversions to and from numpy would load pandas, if that is installed; buffers do not.
"""

from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute, csv

from engine.arrays import Counts, Floats
from own_data.reading.spelling import PADDING


class Cells:
    """A column of text."""

    def __init__(self, array: Any) -> None:
        self._array = array

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, row: int) -> str:
        return str(self._array[int(row)].as_py())

    def head(self, count: int) -> Self:
        return type(self)(self._array[:count])

    def take(self, rows: Counts) -> Self:
        buffer = pa.py_buffer(np.ascontiguousarray(rows, np.int64))
        positions = pa.Array.from_buffers(pa.int64(), len(rows), [None, buffer])
        return type(self)(self._array.take(positions))

    def followed_by(self, other: "Cells") -> Self:
        return type(self)(pa.concat_arrays([self._array, other._array]))

    def trimmed(self) -> Self:
        return type(self)(compute.utf8_trim(self._array, PADDING))

    def replaced(self, old: str, new: str) -> Self:
        return type(self)(compute.replace_substring(self._array, old, new))

    def are_empty(self) -> NDArray[np.bool_]:
        empty: NDArray[np.bool_] = _numpy(compute.binary_length(self._array)) == 0
        return empty

    def match(self, pattern: str) -> NDArray[np.bool_]:
        found = compute.match_substring_regex(self._array, pattern)
        return _numpy(found.cast(pa.uint8())).astype(np.bool_)

    def floats(self) -> Floats | None:
        """None unless every cell is a number as a program would write it."""
        try:
            return _numpy(self._array.cast(pa.float64()))
        except pa.ArrowInvalid:
            return None

    def distinct(self) -> tuple[list[str], Counts]:
        """The different cells in order of appearance, and each row's position among them."""
        encoded = self._array.dictionary_encode()
        return encoded.dictionary.to_pylist(), _numpy(encoded.indices).astype(np.int64)


def _numpy(array: Any) -> NDArray[Any]:
    return np.from_dlpack(array)


def parse(text: str, delimiter: str, width: int) -> tuple[list[Cells], dict[int, str]]:
    """The columns, and by position each row that has some other width."""
    ragged = {}

    def set_aside(row: Any) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names = [str(column) for column in range(width)]
    data = text.encode(errors="replace")
    table = csv.read_csv(
        pa.py_buffer(data),
        # Rows are numbered only when one thread reads them. One block leaves nothing to join.
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return [Cells(_whole(column.chunks)) for column in table.columns], ragged


def _whole(chunks: list[Any]) -> Any:
    """A last line with no line break is a chunk of its own, and no rows make no chunk."""
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays([pa.nulls(0, pa.string()), *chunks])
