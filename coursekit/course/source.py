"""Reading an author's files, with errors that name the file and the line."""

import re
import textwrap
import traceback
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, repeat
from pathlib import Path
from typing import Any, TypeVar

import tomli

from coursekit.i18n import SOURCE_LANGUAGE, _, by_preference
from coursekit.text import printable, reason

MOST_TEXT_BYTES = 1_000_000

Value = TypeVar("Value")


class CourseError(Exception):
    """Something that the course's author has to mend. Line 0 stands for a whole folder or zip."""

    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(path, line, message)
        self.path, self.line, self.message = path, line, message

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return printable(f"{place}: {self.message}")

    def for_learners(self, width: int = 1000) -> str:
        notice = _("This part of the course is broken. Tell its author: {file}:{line}: {problem}")
        file = Path(self.path.parent.name, self.path.name)
        text = notice.format(file=file, line=self.line, problem=self.message)
        return textwrap.fill(printable(text), width)


@dataclass(frozen=True)
class Table:
    """A TOML table whose values are checked as they are read."""

    values: Mapping[str, Any]
    path: Path
    text: str
    first_line: int = 1
    """Where `text` begins in the file."""

    def error(self, message: str, *near: str) -> CourseError:
        return CourseError(self.path, self.first_line - 1 + line_of(self.text, *near), message)

    def get(self, key: str, kind: type[Value], default: Value | None = None) -> Value:
        """With no default, the value is required."""
        if (value := self.values.get(key, default)) is None:
            raise self.error(_("`{key}` is missing.").format(key=key))
        if not isinstance(value, kind):
            raise self.error(wrong_type(key, kind), key)
        return value

    def texts(self, key: str, default: list[str] | None = None) -> list[str]:
        values = self.get(key, list, default)
        if not all(isinstance(value, str) for value in values):
            raise self.error(_("Each of `{key}` must be text in quotes.").format(key=key), key)
        return values

    def words(self, key: str) -> dict[str, str]:
        """By language, from `title = "..."` or from `title.en = "..."` and the like."""
        if isinstance(by_language := self.values.get(key), dict) and by_language:
            return {code: self.table(key).get(code, str) for code in by_language}
        return {SOURCE_LANGUAGE: self.get(key, str)}

    def table(self, key: str) -> "Table":
        return replace(self, values=self.get(key, dict, {}))


def read_tables(path: Path, name: str) -> list[Table]:
    """Each `[[name]]` of a TOML file."""
    text = read_text(path)
    entries = Table(parse_toml(text, path), path, text).get(name, list)
    if not all(isinstance(entry, dict) for entry in entries):
        raise CourseError(path, line_of(text, name), wrong_type(name, dict))
    starts = [found.start() for found in re.finditer(rf"^\[\[{name}\]\]", text, re.M)]
    return [
        Table(entry, path, text[start:], text.count("\n", 0, start) + 1)
        for entry, start in zip(entries, chain(starts, repeat(0)), strict=False)
    ]


def in_language(by_language: Mapping[str, Value], code: str | None = None) -> Value:
    return by_language[by_preference(by_language, code)[0]]


def read_text(path: Path) -> str:
    """The file's text, with plain line ends and composed accents however it was saved."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_TEXT_BYTES + 1)
    except OSError as error:
        raise CourseError(path, 1, reason(error)) from None
    if len(data) > MOST_TEXT_BYTES:
        raise CourseError(path, 1, _("The file is larger than 1 MB."))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from bs4 import UnicodeDammit  # Too slow to import at every launch.

        text = UnicodeDammit(data, user_encodings=["windows-1252"]).unicode_markup or ""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError) as error:
        cause, _at, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)  # Otherwise "end of document".
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        message = _("This is not valid TOML: {cause}.").format(cause=cause)
        raise CourseError(path, number, message) from None


def line_of(text: str, *words: str) -> int:
    """The line of the last of these words, each looked for from the one before it."""
    position = 0
    for word in words:
        if found := re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])").search(text, position):
            position = found.start()
    return text.count("\n", 0, position) + 1


def wrong_type(key: str, kind: type) -> str:
    forms = {
        str: _("`{key}` must be text in quotes."),
        list: _("`{key}` must be a list in square brackets."),
        dict: _("`{key}` must be a table."),
        bool: _("`{key}` must be true or false."),
    }
    return forms.get(kind, _("`{key}` must be a number.")).format(key=key)


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn whatever this file's Python raises into a CourseError at the line that raised it."""
    try:
        yield
    except CourseError:
        raise
    except (Exception, SystemExit) as error:
        raise located(error, path.parent) or CourseError(path, 1, _described(error)) from error


def located(error: BaseException, folder: Path) -> CourseError | None:
    """The error at the last line that it passed through inside this folder, if there is one."""
    places = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
    for name, line in reversed(places):
        if Path(name).is_relative_to(folder):
            return CourseError(Path(name), line, _described(error))
    return None


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
