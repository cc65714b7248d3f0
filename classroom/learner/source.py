"""The text of a Python file: its encoding, and how one text stands to another."""

import contextlib
import io
import re
import tokenize
from collections import Counter
from itertools import compress, count
from operator import ne
from pathlib import Path

_TOKEN = re.compile(r"\w+|\S")


def decode(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace")


def encode(text: str) -> bytes:
    return text.encode(_encoding(text.encode()), errors="backslashreplace")


def _encoding(source: bytes) -> str:
    """As Python reads it: UTF-8, unless the file declares another."""
    # A comment can name a codec, such as base64 or UTF-16, in which no source can be written.
    with contextlib.suppress(SyntaxError, LookupError, UnicodeError):
        declared = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
        if b"# coding".decode(declared) == "# coding":
            return declared
    return "utf-8"


def lines_of(data: bytes) -> list[bytes]:
    """Without what editors differ in: a byte order mark, line ends and blank lines."""
    lines = map(bytes.rstrip, data.removeprefix(b"\xef\xbb\xbf").splitlines())
    return [line for line in lines if line]


def is_same(path: Path, one: bytes, other: bytes) -> bool:
    return one == other or (path.suffix == ".py" and lines_of(one) == lines_of(other))


def only_adds_lines(old: bytes, new: bytes) -> bool:
    remaining = iter(lines_of(new))
    return all(line in remaining for line in lines_of(old))


def characters_lost(old: str, new: str) -> int:
    """The length of the words and signs that are gone. Moving them loses none."""
    before, after = Counter(_TOKEN.findall(old)), Counter(_TOKEN.findall(new))
    lost, gained = before - after, after - before
    if lost.total() == 1 and any(token.startswith(*lost) for token in gained):
        return 0  # A long name that is still being typed.
    return sum(len(token) * times for token, times in lost.items())


def is_one_deletion(old: str, new: str) -> bool:
    if len(new) >= len(old):
        return False
    start = next(compress(count(), map(ne, old, new)), len(new))
    return old.endswith(new[start:])
