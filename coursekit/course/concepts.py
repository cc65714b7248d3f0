"""What can be practised. Each concept has one drill, which loads numpy only when it is used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from coursekit.authoring.drills import Drill, Problem
from coursekit.authoring.markup import Step
from coursekit.course.contents import Kind, Lesson, course
from coursekit.course.manifest import per_course, resolve
from coursekit.course.source import CourseError, Table, blaming, in_language, read_tables
from coursekit.i18n import _

_MOST_TRIES = 10_000


@dataclass(frozen=True, eq=False)
class Concept:
    """One entry of a lesson's drills.toml. See docs/practice.md."""

    lesson: Lesson
    key: str
    """Its `id` in drills.toml."""
    title: Mapping[str, str]
    step: str
    placement: bool = False
    questions: Sequence[str] = ()
    exercises: Sequence[str] = ()
    mistakes: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """Unique among all courses."""
        course_id, dot, _name = self.lesson.id.rpartition(".")
        return course_id + dot + self.key

    @property
    def name(self) -> str:
        return in_language(self.title)

    def problem(self, seed: int) -> Problem:
        """A seed gives the same numbers in every language."""
        folder, dice = self.lesson.folder, Random(seed)
        with blaming(path := folder.path / "drills.py"):
            drill: Drill = folder.attribute("drills", "DRILLS")[self.key]
            for _try in range(_MOST_TRIES):
                if isinstance(problem := drill(dice), Problem):
                    return problem
        raise CourseError(path, 1, _("The drill “{id}” gives no problem.").format(id=self.key))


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


@per_course
def concepts() -> dict[str, Concept]:
    """Every concept by ID, in the order of the course. A lesson may have none."""
    return {c.id: c for lesson in all_lessons() for c in concepts_of(lesson)}


def read_concepts(lesson: Lesson) -> list[Concept]:
    if "drills.toml" not in lesson.folder.files:
        return []
    entries = read_tables(lesson.folder.path / "drills.toml", "drill")
    return [_concept(lesson, entry) for entry in entries]


def _concept(lesson: Lesson, entry: Table) -> Concept:
    folder, mistakes = lesson.folder, entry.table("mistakes")
    return Concept(
        lesson,
        entry.get("id", str),
        entry.words("title"),
        entry.get("step", str, "") or lesson.steps[0].id,
        entry.get("placement", bool, False),
        entry.texts("questions", []),
        [resolve(folder, name) for name in entry.texts("exercises", [])],
        {resolve(folder, name): mistakes.texts(name) for name in mistakes.values},
    )


def all_lessons() -> list[Lesson]:
    return [item.lesson for item in course().values() if item.kind is Kind.LESSON]


@per_course
def concepts_of(lesson: Lesson) -> list[Concept]:
    """Only this lesson's file is read. One that the course leaves out has none."""
    return read_concepts(lesson) if lesson in all_lessons() else []


@per_course
def find_card(card_id: str) -> Card | None:
    """A concept by its ID, or what reviews the question at `lesson/step`."""
    if card_id in concepts():
        return concepts()[card_id]
    lesson_id, _slash, step_id = card_id.partition("/")
    lesson = next((lesson for lesson in all_lessons() if lesson.id == lesson_id), None)
    if not lesson or not any(step.id == step_id and step.has_question for step in lesson.steps):
        return None
    stand_ins = (concept for concept in concepts_of(lesson) if step_id in concept.questions)
    return next(stand_ins, None) or LessonQuestion(lesson, step_id)


@per_course
def concept_for_mistake(exercise_id: str, mistake_id: str) -> Concept | None:
    """The concept that names this mistake, or else the one that takes its whole exercise."""
    named = [c for c in concepts().values() if mistake_id in c.mistakes.get(exercise_id, ())]
    return next(iter(named or [c for c in concepts().values() if exercise_id in c.exercises]), None)
