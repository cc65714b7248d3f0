"""Finds the exercises, and reads the words that go with each."""

import importlib
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from types import ModuleType

from coursekit.course.manifest import Kind, current_course, per_course
from coursekit.i18n import LANGUAGES, language


@dataclass(frozen=True)
class GroupText:
    name: str
    advice: str = ""
    """Said when the earlier groups pass and no known mistake explains this one."""


@dataclass(frozen=True)
class ExerciseText:
    task: str
    hints: list[str]
    starter: str
    why: str
    """A word on why the engine's solution is written as it is."""
    picture: str
    """What its plot shows. Empty if it has none."""
    groups: dict[str, GroupText]
    mistakes: dict[str, str]


@dataclass(frozen=True, eq=False)
class Exercise:
    folder: Path
    titles: dict[str, str]
    summaries: dict[str, str]

    @property
    def id(self) -> str:
        return self.folder.name.replace("_", "-")

    @property
    def title(self) -> str:
        return self.titles[language()]

    @property
    def has_picture(self) -> bool:
        return bool(self.text.picture)

    @property
    def text(self) -> ExerciseText:
        return _read_text(self.folder, language())

    @property
    def starters(self) -> dict[str, str]:
        return {code: _read_text(self.folder, code).starter for code in LANGUAGES}

    def module(self, name: str) -> ModuleType:
        """One of the folder's modules. They need numpy, so they load on demand."""
        return importlib.import_module(f"exercises.{self.folder.name}.{name}")


@per_course
def all_exercises() -> dict[str, Exercise]:
    found = {}
    for entry in current_course().listed:
        if entry.kind is Kind.EXERCISE:
            about = tomllib.loads((entry.folder.path / "exercise.toml").read_text("utf-8"))
            found[entry.id] = Exercise(entry.folder.path, about["title"], about["summary"])
    return found


@cache
def _read_text(folder: Path, code: str) -> ExerciseText:
    words = tomllib.loads((folder / f"{code}.toml").read_text("utf-8"))
    starter = Template((folder / "starter.py.in").read_text("utf-8"))
    return ExerciseText(
        task=words["task"],
        hints=words["hints"],
        picture=words.get("picture", ""),
        why=words["why"],
        starter=starter.substitute(words["starter"]),
        groups={key: GroupText(**group) for key, group in words["groups"].items()},
        mistakes=words["mistakes"],
    )
