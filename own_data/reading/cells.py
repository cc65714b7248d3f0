"""A column of text, kept as positions in the file's bytes.

A Python string for each cell would take ten times the memory of the file.
"""

import contextlib
import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from engine.arrays import Counts, Floats

_SHORT = 32
"""Cells of up to so many bytes are handled together, in numpy."""
_BLOCK_ROWS = 1 << 14
_EXACT_DIGITS = 15
_POWERS = np.array([float(10**n) for n in range(_EXACT_DIGITS + 1)])
_STARTS_NUMBER = np.isin(np.arange(256), list(b"0123456789+-. "))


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
        letters = np.frombuffer(self.data, np.uint8)
        parts = [np.where(b.lengths, letters.take(b.before + 1), 0) for b in self._blocks()]
        return np.concatenate([letters[:0], *parts])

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
        starts = self.before + 1
        texts = windows[np.minimum(starts, len(windows) - 1)]
        for row in np.flatnonzero(starts >= len(windows)):  # Too near the end for a whole window.
            texts[row] = self.data[starts[row] :]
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
    """As `float` reads them, but for words such as `nan`, which are left as NaN like any other."""
    letters = texts.view(np.uint8)
    if mark == ",":
        letters[letters == ord(".")] = ord("x")
        letters[letters == ord(",")] = ord(".")
    # Python would read 2024_1 as a number, and JSON would take 1,2 and true.
    letters[(letters == ord("_")) | (letters == ord(",")) | (letters > ord("e"))] = ord("x")
    texts[~_STARTS_NUMBER[letters[:: texts.itemsize]]] = b""
    values, is_filled = np.full(len(texts), np.nan), letters[:: texts.itemsize] > 0
    filled = texts if is_filled.all() else texts[is_filled]
    for convert in (_as_json, lambda cells: cells.astype(np.float64)):
        with contextlib.suppress(ValueError, struct.error):
            values[is_filled] = convert(filled)
            return values
    for row, text in enumerate(texts.tolist()):
        with contextlib.suppress(ValueError):
            values[row] = float(text)
    return values


def _as_json(texts: NDArray[Any]) -> Floats:
    """Five times sooner than numpy, for 17 digits. JSON has no `.5` or `+5`, so those raise."""
    letters = texts.astype(f"S{texts.itemsize + 1}").view(np.uint8)
    letters |= (letters == 0) * np.uint8(ord(" "))  # numpy pads with zeros.
    letters[texts.itemsize :: texts.itemsize + 1] = ord(",")
    numbers = orjson.loads(b"".join([b"[", letters[:-1].data, b"]"]))
    return np.frombuffer(struct.pack(f"{len(texts)}d", *numbers))
