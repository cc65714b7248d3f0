"""Ten problems from across the course, and the lesson that they suggest starting from."""

from itertools import pairwise

from classroom.practice.memory import Mode
from classroom.practice.session import PracticeSession
from coursekit.course.concepts import Card, Concept, all_lessons, concepts
from coursekit.course.contents import Lesson, course


def placement_concepts() -> list[Concept]:
    return [concept for concept in concepts().values() if concept.placement]


class Placement(PracticeSession):
    mode = Mode.PLACEMENT

    @property
    def known(self) -> dict[Lesson, bool]:
        """For each lesson that was asked about, whether the first answer was right."""
        return {card.lesson: (card, True) in self.results for card in self.asked}

    @property
    def slip(self) -> Lesson | None:
        """The first gap is forgiven if its problem was attempted, and the next one was right."""
        for card, following in pairwise(self.asked):
            if (card, True) not in self.results:
                is_slip = (card, False) in self.results and (following, True) in self.results
                return card.lesson if is_slip else None
        return None

    @property
    def suggestion(self) -> Lesson:
        """The lesson after the run of those that were known from the start."""
        lessons, start = all_lessons(), 0
        for lesson, is_known in self.known.items():
            if not is_known and lesson is not self.slip:
                break
            start = lessons.index(lesson) + 1
        return lessons[min(start, len(lessons) - 1)]

    def advance(self) -> bool:
        has_more = super().advance()
        if not has_more:
            self._learner.start_from(course()[self.suggestion.id])
        return has_more

    def _choose(self) -> Card | None:
        return next((card for card in placement_concepts() if card not in self.asked), None)
