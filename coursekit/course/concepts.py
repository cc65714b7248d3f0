"""What can be practised. Each concept has one drill, which loads numpy only when it is used."""

import importlib
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

from coursekit.authoring.drills import Drill, Problem
from coursekit.authoring.markup import Step
from coursekit.course.contents import Kind, Lesson, course
from coursekit.i18n import language


@dataclass(frozen=True, eq=False)
class Concept:
    """One entry of a lesson's drills.toml. See docs/practice.md."""

    lesson: Lesson
    id: str
    title: Mapping[str, str]
    step: str
    placement: bool = False
    questions: Sequence[str] = ()
    exercises: Sequence[str] = ()
    mistakes: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.title[language()]

    def problem(self, seed: int) -> Problem:
        """A seed gives the same numbers in every language."""
        drills = importlib.import_module(f"lessons.{self.lesson.folder.name}.drills")
        drill: Drill = drills.DRILLS[self.id]
        dice = Random(seed)
        while (problem := drill(dice)) is None:
            pass
        return problem


@dataclass(frozen=True)
class LessonQuestion:
    """A question that no drill stands in for. Once missed, it is reviewed as it is."""

    lesson: Lesson
    step: str

    @property
    def id(self) -> str:
        return f"{self.lesson.id}/{self.step}"

    @property
    def name(self) -> str:
        return self.page.title

    @property
    def page(self) -> Step:
        return self.lesson.steps[self.lesson.position_of(self.step)]


Card = Concept | LessonQuestion
"""Whatever the review queue can schedule."""


@cache
def concepts() -> dict[str, Concept]:
    """Every concept by ID, in the order of the course. A lesson may have none."""
    found = []
    for lesson in all_lessons():
        if (path := lesson.folder / "drills.toml").exists():
            entries = tomllib.loads(path.read_text("utf-8"))["drill"]
            found += [Concept(lesson, **entry) for entry in entries]
    return {concept.id: concept for concept in found}


def all_lessons() -> list[Lesson]:
    return [item.lesson for item in course().values() if item.kind is Kind.LESSON]


def concepts_of(lesson: Lesson) -> list[Concept]:
    return [concept for concept in concepts().values() if concept.lesson is lesson]


@cache
def find_card(card_id: str) -> Card | None:
    """A concept by its ID, or what reviews the question at `lesson/step`."""
    if card_id in concepts():
        return concepts()[card_id]
    lesson_id, _, step_id = card_id.partition("/")
    lesson = next((lesson for lesson in all_lessons() if lesson.id == lesson_id), None)
    if not lesson or not any(step.id == step_id and step.has_question for step in lesson.steps):
        return None
    stand_ins = (concept for concept in concepts_of(lesson) if step_id in concept.questions)
    return next(stand_ins, None) or LessonQuestion(lesson, step_id)


@cache
def concept_for_mistake(exercise_id: str, mistake_id: str) -> Concept | None:
    """The concept that names this mistake, or else the one that takes its whole exercise."""
    named = [c for c in concepts().values() if mistake_id in c.mistakes.get(exercise_id, ())]
    return next(iter(named or [c for c in concepts().values() if exercise_id in c.exercises]), None)
