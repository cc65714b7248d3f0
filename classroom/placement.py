"""Ten problems from across the course, and the lesson that they suggest starting from."""

from classroom.memory import Mode
from classroom.practice import Sitting
from lessons.concepts import Card, Concept, all_lessons, concepts
from lessons.course import Lesson, course


def placement_concepts() -> list[Concept]:
    return [concept for concept in concepts().values() if concept.placement]


class Placement(Sitting):
    mode = Mode.PLACEMENT

    @property
    def known(self) -> dict[Lesson, bool]:
        """For each lesson that was asked about, whether the first answer was right."""
        return {card.lesson: (card, True) in self.results for card in self.asked}

    @property
    def suggestion(self) -> Lesson:
        """The first lesson that was missed or skipped. With none, the one that ends the course."""
        missed = (lesson for lesson, is_known in self.known.items() if not is_known)
        return next(missed, all_lessons()[-1])

    def advance(self) -> bool:
        has_more = super().advance()
        if not has_more:
            self._learner.start_from(course()[self.suggestion.id])
        return has_more

    def _choose(self) -> Card | None:
        return next((card for card in placement_concepts() if card not in self.asked), None)
