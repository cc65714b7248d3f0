"""The one loader: a folder that holds a lesson or an exercise. See docs/authoring.md."""

import importlib
import os
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from coursekit.course.source import (
    CourseError,
    blaming,
    line_of,
    parse_toml,
    read_text,
    wrong_type,
)
from coursekit.i18n import LANGUAGES, _, by_preference

INSTALLED = Path(__file__).parents[2]
"""Where the built-in `lessons` and `exercises` are."""

Value = TypeVar("Value")
_PAGE_NAME = re.compile(rf"(?:[a-z]{{2}}(?:_[A-Z]{{2}})?|{'|'.join(LANGUAGES)})\.md")
_HEADING = re.compile(r'(?:\n*(?:title|summary) = "[^"\n]+"\n)+')
_FRONT_MATTER = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$\n?", re.S | re.M)


@dataclass(frozen=True, eq=False)
class Page:
    """One `LANG.md`: TOML front matter between `+++` lines, then Markdown."""

    path: Path
    text: str
    _parts: re.Match[str]
    """They are cut from the text when wanted, so that no page is held twice."""

    @classmethod
    def read(cls, path: Path) -> "Page":
        text = read_text(path)
        if not (found := _FRONT_MATTER.match(text)):
            message = _("The file must begin with its title between two lines of +++.")
            raise CourseError(path, 1, message)
        return cls(path, text, found)

    @property
    def front_matter(self) -> str:
        """After blank lines, so that errors count from 1."""
        return "\n" * self.text.count("\n", 0, self._parts.start(1)) + self._parts[1]

    @property
    def body(self) -> str:
        return self.text[self._parts.end() :]

    @property
    def body_line(self) -> int:
        return self.text.count("\n", 0, self._parts.end()) + 1

    @cached_property
    def about(self) -> dict[str, Any]:
        return parse_toml(self.front_matter, self.path)

    @cached_property
    def _heading(self) -> dict[str, Any]:
        """All that the course map needs of an exercise, whose other words take long to parse."""
        found = _HEADING.match(self.front_matter)
        return parse_toml(found[0], self.path) if found else {}

    def value(self, key: str) -> Any:
        """None if it is missing. The key may be dotted."""
        if key in ("title", "summary") and key in self._heading:
            return self._heading[key]
        value: Any = self.about
        for part in key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value

    def error(self, message: str, *near: str) -> CourseError:
        """An error at the line of these words, such as a table's name and then a key."""
        return CourseError(self.path, line_of(self.text, *near), message)


@dataclass(frozen=True, eq=False)
class Folder:
    """Wherever a language `code` is optional, it defaults to that of the interface."""

    path: Path
    id: str
    """Unique among all courses: `auc` if built in, or else `COURSE.mcc`."""
    _pages: dict[str, Page] = field(default_factory=dict, init=False, repr=False)

    @property
    def is_built_in(self) -> bool:
        return "." not in self.id

    @cached_property
    def files(self) -> frozenset[str]:
        with blaming(self.path):
            return frozenset(os.listdir(self.path))

    @cached_property
    def languages(self) -> list[str]:
        """Those that it is written in."""
        return sorted(name[:-3] for name in self.files if _PAGE_NAME.fullmatch(name))

    def pages(self, code: str | None = None) -> Iterator[Page]:
        """The page in this language, then those to fall back on."""
        if not self.languages:
            message = _("The folder needs a page named for its language, such as en.md or es.md.")
            raise CourseError(self.path, 1, message)
        for written in by_preference(self.languages, code):
            if written not in self._pages:
                self._pages[written] = Page.read(self.path / f"{written}.md")
            yield self._pages[written]

    def page(self, code: str | None = None) -> Page:
        return next(self.pages(code))

    def get(
        self, key: str, kind: type[Value], default: Value | None = None, code: str | None = None
    ) -> Value:
        """A value of the front matter, such as `title` or `lab.title`, from the first page that
        has it. A table is filled in from all of them. With no default, the value is required."""
        found: list[Any] = []
        for page in self.pages(code):
            if (value := page.value(key)) is None:
                continue
            if not isinstance(value, kind):
                raise page.error(wrong_type(key, kind), *key.split("."))
            if kind is not dict:
                return value
            found.append(value)
        if found:
            return _merged(found)  # type: ignore[no-any-return]
        if default is None:
            raise self.page(code).error(_("`{key}` is missing.").format(key=key))
        return default

    def module(self, name: str) -> ModuleType:
        """Run `name.py`, once. It may import its neighbours, as in `from .data import rows`."""
        qualified = f"{_package(self.path.parent)}.{self.path.name}.{name}"
        if f"{name}.py" not in self.files:
            raise CourseError(self.path / f"{name}.py", 1, _("This file is missing."))
        # Bytecode would litter an author's folder, and go stale if saved twice in a second.
        before = sys.dont_write_bytecode
        sys.dont_write_bytecode = before or not self.is_built_in
        try:
            with blaming(self.path / f"{name}.py"):
                return importlib.import_module(qualified)
        finally:
            sys.dont_write_bytecode = before

    def attribute(self, module: str, name: str) -> Any:
        """Something that `module.py` has to define."""
        if not hasattr(loaded := self.module(module), name):
            message = _("`{key}` is missing.").format(key=name)
            raise CourseError(self.path / f"{module}.py", 1, message)
        return getattr(loaded, name)


@dataclass(frozen=True, eq=False)
class Content:
    """A lesson or an exercise."""

    folder: Folder

    @property
    def id(self) -> str:
        return self.folder.id

    @property
    def title(self) -> str:
        return self.folder.get("title", str)


def _merged(tables: list[Any]) -> Any:
    """The first table, with what it lacks taken from the others, at every depth."""
    if not isinstance(tables[0], dict):
        return tables[0]
    tables = [table for table in tables if isinstance(table, dict)]
    keys = dict.fromkeys(key for table in tables for key in table)
    return {key: _merged([table[key] for table in tables if key in table]) for key in keys}


def _package(path: Path) -> str:
    """The name under which the folders in this one are imported."""
    if path.parent == INSTALLED and path.name in ("lessons", "exercises"):
        return path.name  # A second name would run each module twice.
    name = f"_course_{zlib.crc32(bytes(path)):08x}"
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(path)]
        sys.modules[name] = module_from_spec(spec)
    return name
