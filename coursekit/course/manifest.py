"""What a `course.toml` lists, and which course is in use. None of this runs a course's Python."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, wraps
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from coursekit.course.folder import INSTALLED, Folder
from coursekit.course.source import (
    CourseError,
    Table,
    blaming,
    in_language,
    line_of,
    parse_toml,
    read_text,
)
from coursekit.i18n import SOURCE_LANGUAGE, _

MANIFEST = "course.toml"
BUILT_IN = INSTALLED / "lessons"
LONGEST_ID = 40
MOST_ITEMS = 500

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Kind(StrEnum):
    LESSON = "lesson"
    LAB = "lab"
    EXERCISE = "exercise"


class Entry(NamedTuple):
    id: str
    kind: Kind
    folder: Folder
    primer_exercises: tuple[str, ...] | None = None
    """The names of a primer's exercises. None if this is no primer."""


@dataclass(frozen=True, eq=False)
class Manifest:
    root: Path
    id: str
    titles: Mapping[str, str]
    own: Mapping[str, Entry]
    """What its folders hold, listed or not, by the name that its author uses."""
    listed: tuple[Entry, ...]

    @property
    def title(self) -> str:
        return in_language(self.titles)

    @property
    def is_built_in(self) -> bool:
        return self.root == BUILT_IN

    def id_of(self, name: str) -> str:
        """The ID that a name means here. The course's own items hide built-in ones."""
        name = as_id(name)
        return self.own[name].id if name in self.own else name


def as_id(name: str) -> str:
    """One spelling for `Mi_curso` and `mi curso`, which some file systems would confuse."""
    return re.sub(r"[\s_]+", "-", unicodedata.normalize("NFC", name).strip().lower())


def nearest_id(typed: str, among: Iterable[str]) -> str:
    import difflib  # Only a slip needs it.

    return difflib.get_close_matches(typed.lower(), list(among), n=1, cutoff=0)[0]


def read_manifest(root: Path) -> Manifest:
    """Raises the first problem."""
    manifest, problems = inspect_manifest(root)
    if problems:
        raise problems[0]
    return manifest


def inspect_manifest(root: Path) -> tuple[Manifest, list[CourseError]]:
    """The course without the items that cannot be found, and what is wrong with those."""
    path = root / MANIFEST
    text = read_text(path)
    about = Table(parse_toml(text, path), path, text)
    course_id, titles = as_id(about.get("id", str)), about.words("title")
    names = about.texts("items")
    if not _is_an_id(course_id):
        raise about.error(_bad_id(course_id), "id")
    if not 0 < len(names) <= MOST_ITEMS:
        message = _("`items` must list from 1 to {most} items.").format(most=MOST_ITEMS)
        raise about.error(message, "items")
    own, unread = _own_entries(root, "" if root == BUILT_IN else f"{course_id}.")
    offered = own if root == BUILT_IN else {**built_in_course().own, **own}
    listed: dict[str, Entry] = {}
    problems: list[CourseError] = []
    for name in names:
        if (entry := offered.get(as_id(name))) and entry.id not in listed:
            listed[entry.id] = entry
            continue
        if entry:
            message = _("“{name}” is listed twice.").format(name=name)
        else:
            problems += unread  # It may well be in one of those.
            unread = []
            message = _(
                "“{name}” is neither built in nor a folder here with a page such as en.md. "
                "Did you mean {nearest}?"
            ).format(name=name, nearest=nearest_id(name, offered))
        problems.append(CourseError(path, line_of(text, "items", name), message))
    return Manifest(root, course_id, titles, own, tuple(listed.values())), problems


def _own_entries(root: Path, prefix: str) -> tuple[dict[str, Entry], list[CourseError]]:
    """Also returns why any folder could not be read, which matters only if it is wanted."""
    entries: dict[str, Entry] = {}
    problems = []
    for path in _item_folders(root):
        folder = Folder(path, prefix + as_id(path.name))
        try:
            for name, kind in _contents(folder):
                if not _is_an_id(name):
                    raise CourseError(path, 1, _bad_id(name))
                if entries.pop(name, None):
                    message = _("Two items are called “{name}”.").format(name=name)
                    raise CourseError(path, 1, message)
                entries[name] = Entry(prefix + name, kind, folder, _primer_exercises(folder, kind))
        except CourseError as error:
            problems.append(error)
    return entries, problems


def _item_folders(root: Path) -> list[Path]:
    parent = INSTALLED if root == BUILT_IN else root
    with blaming(root):
        return [
            shelf / name
            for shelf in dict.fromkeys([root, parent / "lessons", parent / "exercises"])
            if shelf.is_dir()
            for name in sorted(os.listdir(shelf))
            if not name.startswith((".", "_")) and (shelf / name).is_dir()
        ]


def _contents(folder: Folder) -> Iterator[tuple[str, Kind]]:
    name = as_id(folder.path.name)
    if folder.files & {"solution.py", "cases.py"}:
        yield name, Kind.EXERCISE
    elif folder.languages:
        yield name, Kind.LESSON
        if lab := folder.get("lab.id", str, f"{name}-lab" if "lab.py" in folder.files else ""):
            yield as_id(lab), Kind.LAB


def _primer_exercises(folder: Folder, kind: Kind) -> tuple[str, ...] | None:
    """From one page, so that a lesson is a primer in every language or in none."""
    if kind is not Kind.LESSON or "primer" not in (page := folder.page(SOURCE_LANGUAGE)).about:
        return None
    names = Table(page.about, page.path, page.text).table("primer").texts("exercises", [])
    return tuple(map(as_id, names))


def _is_an_id(name: str) -> bool:
    return len(name) <= LONGEST_ID and re.fullmatch(r"\w[\w-]*", name) is not None


def _bad_id(name: str) -> str:
    message = _("“{name}” cannot be an ID. Use up to {most} letters, digits and hyphens.")
    return message.format(name=name, most=LONGEST_ID)


@cache
def built_in_course() -> Manifest:
    return read_manifest(BUILT_IN)


_current: Manifest | None = None


def current_course() -> Manifest:
    return _current or built_in_course()


def uses_own_course() -> bool:
    return _current is not None and not _current.is_built_in


def use_course(manifest: Manifest | None) -> None:
    """None is the built-in course."""
    global _current
    _current = manifest


def available() -> list[Entry]:
    """All that the course in use could list or link to."""
    return [*built_in_course().own.values(), *current_course().own.values()]


def resolve(folder: Folder, address: str) -> str:
    """The ID, or `lesson/step`, that an address means when it is written in this folder."""
    name, slash, step = address.partition("/")
    return address if folder.is_built_in else current_course().id_of(name) + slash + step


def per_course(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Like `functools.cache`, for a result that depends on the course in use."""

    @cache
    def cached_for(_course: Manifest) -> Callable[..., Result]:
        return cache(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        return cached_for(current_course())(*arguments, **keywords)

    return call
