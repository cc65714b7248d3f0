"""Problems from across the course: the primers to read, and the lesson to start from."""

from itertools import pairwise

from classroom.practice.memory import Mode
from classroom.practice.session import PracticeSession
from coursekit.course.concepts import Card, Concept, all_lessons, concepts
from coursekit.course.contents import Lesson, course

_GAPS_THAT_END_IT = 3


def placement_concepts() -> list[Concept]:
    """The primers' come first, as they are the easiest."""
    asked = (concept for concept in concepts().values() if concept.placement)
    return sorted(asked, key=lambda concept: not concept.lesson.is_primer)


class Placement(PracticeSession):
    mode = Mode.PLACEMENT

    @property
    def known(self) -> dict[Lesson, bool]:
        """For each lesson that was asked about, whether every first answer was right."""
        gaps = {card.lesson for card in self.asked if not self._was_right(card)}
        return {card.lesson: card.lesson not in gaps for card in self.asked}

    @property
    def primers_to_read(self) -> list[Lesson]:
        return [lesson for lesson, known in self.known.items() if lesson.is_primer and not known]

    @property
    def slip(self) -> Lesson | None:
        """The first gap is forgiven if its problem was attempted, and the next one was right."""
        for card, following in pairwise(self._asked_on_the_path):
            if not self._was_right(card):
                is_slip = (card, False) in self.results and self._was_right(following)
                return card.lesson if is_slip else None
        return None

    @property
    def suggestion(self) -> Lesson:
        """The lesson after the run of those that were known from the start."""
        lessons, start = [lesson for lesson in all_lessons() if not lesson.is_primer], 0
        for lesson in (card.lesson for card in self._asked_on_the_path):
            if not self.known[lesson] and lesson is not self.slip:
                break
            start = lessons.index(lesson) + 1
        # A course may have exercises and primers alone.
        return lessons[min(start, len(lessons) - 1)] if lessons else self.asked[0].lesson

    def advance(self) -> bool:
        has_more = super().advance()
        if not has_more:
            self._learner.start_from(course()[self.suggestion.id])
        return has_more

    @property
    def _asked_on_the_path(self) -> list[Card]:
        return [card for card in self.asked if not card.lesson.is_primer]

    def _was_right(self, card: Card) -> bool:
        return (card, True) in self.results

    def _choose(self) -> Card | None:
        """It ends early once later answers could not change the suggestion, and would only vex."""
        latest = self._asked_on_the_path[-_GAPS_THAT_END_IT:]
        if len(latest) == _GAPS_THAT_END_IT and not any(map(self._was_right, latest)):
            return None
        return next((card for card in placement_concepts() if card not in self.asked), None)
