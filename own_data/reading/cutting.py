"""Finds the cells in a file's bytes with numpy, a block at a time so as to stay in the cache."""

import numpy as np

from own_data.reading.cells import Cells

_BLOCK_BYTES = 1 << 18


def cut(data: bytes, start: int, marks: bytes, rows: int, width: int) -> list[Cells] | None:
    """The columns of so many rows, from `start` on, unless some row has another width.

    `marks` is the delimiter, and then what ends a row.
    """
    letters, (delimiter, newline) = np.frombuffer(data, np.uint8), marks
    edges, found = np.empty(rows * width + 1, np.int32), 1
    edges[0] = start - 1
    for offset in range(start, len(data), _BLOCK_BYTES):
        block = letters[offset : offset + _BLOCK_BYTES]
        at = np.flatnonzero((block == delimiter) | (block == newline))
        if found + len(at) > len(edges) or (block[at[-found % width :: width]] != newline).any():
            return None
        edges[found : found + len(at)] = at + offset
        found += len(at)
    if found < len(edges):
        return None
    return [Cells(data, edges[n:-1:width], edges[n + 1 :: width]) for n in range(width)]


def count_lines(data: bytes) -> int:
    """Several times sooner than `bytes.count`."""
    letters = np.frombuffer(data, np.uint8)
    blocks = (letters[at : at + _BLOCK_BYTES] for at in range(0, len(data), _BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks)


def unquoted(text: memoryview, delimiter: bytes, mark: bytes) -> bytes:
    """Well-formed CSV without its quotes, and with `mark` in place of each true delimiter."""
    letters, parts, was_inside = np.frombuffer(text, np.uint8), [], False
    for at in range(0, len(letters), _BLOCK_BYTES):
        block = letters[at : at + _BLOCK_BYTES].copy()
        is_quote = block == ord('"')
        is_inside = np.logical_xor.accumulate(is_quote) ^ was_inside
        block[(block == ord(delimiter)) & ~is_inside] = ord(mark)
        # Of a doubled quote, the first seems to close the cell and the second to open it again.
        follows_quote = np.append(at > 0 and letters[at - 1] == ord('"'), is_quote[:-1])
        parts.append(block[~is_quote | (is_inside & follows_quote)])
        was_inside = is_inside[-1]
    return b"".join(parts)
