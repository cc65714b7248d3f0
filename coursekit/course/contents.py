"""The course: each lesson, then its lab, then its exercises."""

import difflib
import importlib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from coursekit.authoring.markup import Block, Code, Step, fill_figures, read_blocks, read_steps
from coursekit.course.exercise import all_exercises
from coursekit.i18n import LANGUAGES, language

if TYPE_CHECKING:  # These load numpy, which the course map does without.
    from coursekit.authoring.charts import Panel
    from coursekit.authoring.labs import Lab

CAPSTONE = "capstone"
"""The one lab with no `lab.py`: it opens the other labs on the learner's own data."""


class Kind(StrEnum):
    LESSON = "lesson"
    LAB = "lab"
    EXERCISE = "exercise"


@dataclass(frozen=True, eq=False)
class Lesson:
    folder: Path
    number: int
    titles: Mapping[str, str]
    _blocks: dict[Step, list[Block]] = field(default_factory=dict, init=False, repr=False)

    @property
    def id(self) -> str:
        return self.folder.name.replace("_", "-")

    @property
    def title(self) -> str:
        return self.titles[language()]

    @property
    def numbered_title(self) -> str:
        return f"{self.number} {self.title}"

    @property
    def steps(self) -> list[Step]:
        return _steps(self.folder / f"{language()}.md")

    def position_of(self, step_id: str | None) -> int:
        """An unknown step gives the first."""
        return next((n for n, step in enumerate(self.steps) if step.id == step_id), 0)

    def text(self, step: Step) -> str:
        """The step's Markdown, with its figures computed."""
        return fill_figures(step.source, lambda: self._values)

    def blocks(self, step: Step) -> list[Block]:
        if step not in self._blocks:  # A screen asks many times for each key.
            self._blocks[step] = list(read_blocks(self.text(step)))
        return self._blocks[step]

    def example(self, step: Step) -> dict[str, str]:
        """The step's code in each language, or nothing if it has none."""
        position = self.position_of(step.id)
        return {
            code: block.source + "\n"
            for code in LANGUAGES
            for block in self.blocks(_steps(self.folder / f"{code}.md")[position])
            if isinstance(block, Code)
        }

    def picture(self, name: str) -> "Panel":
        panel: Panel = self._module("figures").PICTURES[name]()
        return panel

    def make_lab(self) -> "Lab":
        lab: Lab = self._module("lab").LAB()
        return lab

    @cached_property
    def _values(self) -> Mapping[str, float]:
        return dict(self._module("figures").values())

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"lessons.{self.folder.name}.{name}")


@dataclass(frozen=True, eq=False)
class Item:
    id: str
    kind: Kind
    lesson: Lesson
    titles: Mapping[str, str]
    summaries: Mapping[str, str]

    @property
    def title(self) -> str:
        return self.titles[language()]

    @property
    def summary(self) -> str:
        return self.summaries[language()]


@cache
def course() -> dict[str, Item]:
    """Every item by ID, in the order of the course."""
    items = []
    for path in (Path(__file__).parents[2] / "lessons").glob("*/lesson.toml"):
        about = tomllib.loads(path.read_text("utf-8"))
        lesson, lab = Lesson(path.parent, about["number"], about["title"]), about["lab"]
        items.append(Item(lesson.id, Kind.LESSON, lesson, about["title"], about["summary"]))
        items.append(Item(lab["id"], Kind.LAB, lesson, lab["title"], lab["summary"]))
        items += [
            Item(exercise.id, Kind.EXERCISE, lesson, exercise.titles, exercise.summaries)
            for exercise in all_exercises().values()
            if exercise.lesson == lesson.id
        ]
    return {item.id: item for item in sorted(items, key=lambda item: item.lesson.number)}


def item_after(item: Item) -> Item | None:
    items = list(course().values())
    return next(iter(items[items.index(item) + 1 :]), None)


def find_step(address: str) -> tuple[Item, int]:
    """The lesson and the position of the step that `lesson/step` names."""
    lesson_id, _, step_id = address.partition("/")
    item = course()[lesson_id]
    return item, item.lesson.position_of(step_id)


def nearest_id(typed: str, among: list[str]) -> str:
    return difflib.get_close_matches(typed.lower(), among, n=1, cutoff=0)[0]


@cache
def _steps(path: Path) -> list[Step]:
    return read_steps(path.read_text("utf-8"))
