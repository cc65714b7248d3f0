"""An exercise's words in one language, read from its pages. See docs/authoring.md."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from coursekit.course.folder import Folder
from coursekit.course.solution import Solution
from coursekit.course.source import Table
from coursekit.i18n import _

Words = TypeVar("Words")


class GroupText(NamedTuple):
    name: str
    advice: str = ""
    """Said when the earlier groups pass and no known mistake explains this one."""
    measured: str = ""
    """In an applied exercise, what was measured and what was needed, with a blank for a figure."""


@dataclass(frozen=True)
class ExerciseText:
    task: str
    hints: list[str]
    hint_topics: list[str]
    """For each hint, the stage or group that it is about, or else empty."""
    why: str
    """A word on why the solution is written as it is."""
    picture: str
    """What its plot shows. Empty if it has none."""
    stages: dict[str, str]
    """What to call each variable or attribute of the solution that the tutor traces, in order."""
    groups: dict[str, GroupText]
    mistakes: dict[str, str]
    untranslated: Solution
    comments: dict[str, str]
    """This language's words for the solution's comments and strings."""

    @cached_property
    def starter(self) -> str:
        return self._translated.starter()

    @cached_property
    def solution(self) -> str:
        """As it is shown. `Exercise.solution` has the file as written."""
        return self._translated.shown()

    @cached_property
    def _translated(self) -> Solution:
        return self.untranslated.translated(self.comments)


class _OrItsId(dict[str, Words]):
    """A group or a mistake that has no words goes by its ID."""

    def __init__(self, words: Mapping[str, Words], make: Callable[[str], Words]) -> None:
        super().__init__(words)
        self._make = make

    def __missing__(self, key: str) -> Words:
        return self._make(key)


def read_exercise_text(folder: Folder, solution: Solution, code: str) -> ExerciseText:
    page = folder.page(code)

    def table(values: Mapping[str, Any]) -> Table:
        return Table(values, page.path, page.text)

    def sentences(words: Table) -> dict[str, str]:
        return {key: words.get(key, str) for key in words.values}

    hints = [{"text": h} if isinstance(h, str) else h for h in folder.get("hints", list, [], code)]
    if not all(isinstance(hint, dict) and "text" in hint for hint in hints):
        message = _('A hint is text in quotes, or { about = "...", text = "..." }.')
        raise page.error(message, "hints")
    groups = table(folder.get("groups", dict, {}, code))
    return ExerciseText(
        task=next((p.body.lstrip("\n") for p in folder.pages(code) if p.body.strip()), ""),
        hints=[table(hint).get("text", str) for hint in hints],
        hint_topics=[table(hint).get("about", str, "") for hint in hints],
        why=folder.get("why", str, "", code),
        picture=folder.get("picture", str, "", code),
        stages=sentences(table(folder.get("stages", dict, {}, code))),
        groups=_OrItsId({key: _group(key, groups.table(key)) for key in groups.values}, GroupText),
        mistakes=_OrItsId(sentences(table(folder.get("mistakes", dict, {}, code))), str),
        untranslated=solution,
        # Not from another page: the code's own language has no such table, and needs none.
        comments=sentences(table(page.about).table("comments")),
    )


def _group(group_id: str, words: Table) -> GroupText:
    advice, measured = words.get("advice", str, ""), words.get("measured", str, "")
    return GroupText(words.get("name", str, group_id), advice, measured)
