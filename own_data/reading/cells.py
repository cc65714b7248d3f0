"""A column of text, kept as positions in the file's bytes.

A Python string for each cell would take ten times the memory of the file.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Counts, Floats

_SHORT = 32
"""Cells of up to so many bytes are handled together, in numpy."""
_BLOCK_ROWS = 1 << 15
_BLOCK_BYTES = 1 << 20
_EXACT_DIGITS = 15
_POWERS = np.array([float(10**n) for n in range(_EXACT_DIGITS + 1)])
_STARTS_NUMBER = np.isin(np.arange(256), list(b"0123456789+-., "))


@dataclass(frozen=True, eq=False)
class Cells:
    data: bytes
    before: NDArray[np.int32]
    after: NDArray[np.int32]
    """Where the separators on either side of each cell are."""

    def __len__(self) -> int:
        return len(self.after)

    def __getitem__(self, row: int) -> str:
        return self.data[self.before[row] + 1 : self.after[row]].decode()

    def __iter__(self) -> Iterator[str]:
        for block in self._blocks():
            yield from map(bytes.decode, block._as_bytes())

    def take(self, rows: Counts | slice) -> "Cells":
        return Cells(self.data, self.before[rows], self.after[rows])

    @property
    def lengths(self) -> NDArray[np.int32]:
        return self.after - self.before - 1

    @property
    def first_bytes(self) -> NDArray[np.uint8]:
        """0 for an empty cell."""
        return np.where(self.lengths, np.frombuffer(self.data, np.uint8)[self.before + 1], 0)

    def distinct(self) -> tuple[list[str], Counts]:
        """The different cells, and each row's position among them."""
        if len(self) > _SHORT and self.lengths.max() <= 8:  # Each fits in one integer.
            keys = self._as_array().astype("S8").view(np.uint64)
            ordered = np.sort(keys)
            unique = ordered[np.append(True, ordered[1:] != ordered[:-1])]
            return [key.decode() for key in unique.view("S8").tolist()], unique.searchsorted(keys)
        seen: defaultdict[bytes, int] = defaultdict(count().__next__)
        cells = chain.from_iterable(block._as_bytes() for block in self._blocks())
        positions = np.fromiter(map(seen.__getitem__, cells), np.int64, len(self))
        return [cell.decode() for cell in seen], positions

    def floats(self, mark: str) -> Floats:
        """The cells that are plain numbers with this decimal mark. The others are NaN."""
        return np.concatenate([block._floats(mark) for block in self._blocks()])

    def after_mark(self, mark: str) -> Counts:
        """How many characters follow the mark in each short cell, or -1 if it has none."""
        texts = self._as_array()
        at = np.strings.rfind(texts, mark.encode())
        return np.where(at < 0, -1, np.strings.str_len(np.strings.rstrip(texts)) - at - 1)

    def _blocks(self) -> Iterator["Cells"]:
        for start in range(0, len(self), _BLOCK_ROWS):
            yield self.take(slice(start, start + _BLOCK_ROWS))

    def _as_bytes(self) -> list[bytes]:
        if self.lengths.max() <= _SHORT:
            return list(self._as_array().tolist())
        spans = zip((self.before + 1).tolist(), self.after.tolist(), strict=True)
        return [self.data[start:end] for start, end in spans]

    def _as_array(self) -> NDArray[Any]:
        """As numpy's byte strings. A long cell is left empty."""
        lengths = self.lengths
        lengths[lengths > _SHORT] = 0
        width = max(int(lengths.max()), 1)
        windows = np.ndarray(len(self.data) - width + 1, f"S{width}", self.data, strides=(1,))
        texts = windows[self.before + 1]
        masks = np.tri(width + 1, width, -1, np.uint8)
        texts.view(np.uint8)[:] *= masks.take(lengths, axis=0).ravel()
        return texts

    def _floats(self, mark: str) -> Floats:
        texts = self._as_array()
        if texts.itemsize > _EXACT_DIGITS:
            return _converted(texts, mark)
        values = _decimals(texts, mark)
        if len(others := np.flatnonzero(np.isnan(values))):
            values[others] = _converted(texts[others], mark)
        return values


def _decimals(texts: NDArray[Any], mark: str) -> Floats:
    """Cells such as -12.5, several times sooner than numpy converts them. The others are NaN.

    The digits and the power of ten are both exact, so their ratio is the very same float.
    """
    places = texts.view(np.uint8).reshape(len(texts), -1).T.copy()
    digits, is_negative = places - ord("0"), places[0] == ord("-")
    is_digit, is_mark = digits < 10, places == ord(mark)
    is_other = ~(is_digit | is_mark | (places == 0))
    is_other[0] &= ~is_negative
    whole: NDArray[Any] = np.zeros(len(texts), np.int32 if len(places) < 10 else np.int64)
    marks, decimals = np.zeros((2, len(texts)), np.uint8)
    for digit, counts, is_point in zip(digits, is_digit.view(np.uint8), is_mark, strict=True):
        whole *= 1 + 9 * counts  # What is not a digit leaves it as it is.
        whole += digit * counts
        decimals += marks * counts
        marks += is_point
    values: Floats = whole / _POWERS.take(decimals, mode="clip")
    values *= np.where(is_negative, -1.0, 1.0)
    values[is_other.any(axis=0) | (marks > 1) | ~is_digit.any(axis=0)] = np.nan
    return values


def _converted(texts: NDArray[Any], mark: str) -> Floats:
    """By numpy, but for words such as `nan`, which are left as NaN like any other."""
    letters = texts.view(np.uint8)
    if mark == ",":
        letters[letters == ord(".")] = ord("x")
        letters[letters == ord(",")] = ord(".")
    letters[letters == ord("_")] = ord("x")  # Python would read 2024_1 as a number.
    texts[~_STARTS_NUMBER[letters[:: texts.itemsize]]] = b""
    values, is_filled = np.full(len(texts), np.nan), letters[:: texts.itemsize] > 0
    try:
        values[is_filled] = texts[is_filled].astype(np.float64)
    except ValueError:
        for row, text in enumerate(texts.tolist()):
            with contextlib.suppress(ValueError):
                values[row] = float(text)
    return values


def cut(text: memoryview, delimiter: bytes, newline: bytes, width: int) -> list[Cells] | None:
    """The columns of rows that each end in `newline`, unless some row has another width."""
    data = b"".join([newline, text, b"-" * _SHORT])  # The last cell's window needs room too.
    letters, rows = np.frombuffer(data, np.uint8), data.count(newline) - 1
    edges, found = np.empty(rows * width + 1, np.int32), 0
    for start in range(0, len(data), _BLOCK_BYTES):
        block = letters[start : start + _BLOCK_BYTES]
        at = np.flatnonzero((block == ord(delimiter)) | (block == ord(newline)))
        if found + len(at) > len(edges):
            return None
        edges[found : found + len(at)] = at + start
        found += len(at)
    if found < len(edges) or (letters[edges[::width]] != ord(newline)).any():
        return None
    return [Cells(data, edges[n:-1:width], edges[n + 1 :: width]) for n in range(width)]
