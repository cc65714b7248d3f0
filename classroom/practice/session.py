"""A session of problems, one after another: endless practice, or the review queue."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from classroom.learner.answering import Answering, NearMiss
from classroom.learner.learner import Learner
from classroom.practice.memory import Mastery, Memory, Mode
from coursekit.authoring import numeric
from coursekit.authoring.drills import Problem
from coursekit.authoring.markup import Block, Output
from coursekit.course.concepts import Card, Concept, concepts
from coursekit.course.contents import course
from coursekit.course.source import CourseError
from coursekit.i18n import language

_TURNS_IN_A_REVIEW = 2
_WEIGHTS = {Mastery.NEW: 3, Mastery.LEARNING: 4, Mastery.FAMILIAR: 2, Mastery.MASTERED: 1}


class Trial(Answering):
    """One card, asked afresh. The learner may try again, but only the first answer counts."""

    def __init__(self, card: Card, seed: int, on_first_answer: Callable[[bool], None]) -> None:
        self.card, self.seed, self.lesson = card, seed, card.lesson
        self._on_first_answer = on_first_answer
        self._tried: list[int] = []
        self._handed_back: dict[str, NearMiss] = {}
        self._problems: dict[str, Problem] = {}

    @property
    def all_blocks(self) -> list[Block]:
        if not isinstance(self.card, Concept):
            return self.lesson.blocks(self.card.page)
        try:
            problem = self._problem(self.card)
        except CourseError as error:  # With no question, it can only be passed over.
            return [Output(error.for_learners(width=70))]
        return problem.blocks

    @property
    def tried(self) -> list[int]:
        return self._tried

    @property
    def shuffle_seed(self) -> str:
        """New at each review, so that remembering a letter does not pass for knowing."""
        return str(self.seed)

    @property
    def is_rough(self) -> bool:
        return isinstance(self.card, Concept) and self._problem(self.card).is_rough

    @property
    def near_miss(self) -> NearMiss | None:
        return self._handed_back.get(self.typed)

    @property
    def has_lead_up(self) -> bool:
        """Whether this is a lesson's question, still unanswered, with steps before it."""
        is_first = self.lesson.position_of(self.card.step) == 0
        return not (isinstance(self.card, Concept) or self.tried or is_first)

    @property
    def step_to_read(self) -> int:
        """A question's own step would give its answer away, so at first it is the one before."""
        position = self.lesson.position_of(self.card.step)
        return position - 1 if self.has_lead_up else position

    def submit(self) -> None:
        """A right number that is badly written is no lapse of memory, so it is handed back."""
        if near_miss := self._find_near_miss():
            self._handed_back[self.typed] = near_miss
        else:
            super().submit()

    def _find_near_miss(self) -> NearMiss | None:
        question, typed = self.question, self.typed
        if question is None or any(numeric.means(typed, o.text) for o in question.options):
            return None
        right = question.options[self._right_option(question)].text
        if numeric.means(typed, right, self.is_rough):
            return None
        if numeric.is_too_short(typed, right):
            return NearMiss.DIGITS
        is_percentage = numeric.means(f"{numeric.plain(typed)}%", right, self.is_rough)
        return NearMiss.PERCENT_SIGN if is_percentage else None

    def _note(self, option: int, correct: bool, typed: str | None = None) -> None:
        self._tried.append(option)
        if len(self._tried) == 1:
            self._on_first_answer(correct)

    def _problem(self, concept: Concept) -> Problem:
        if language() not in self._problems:
            self._problems[language()] = concept.problem(self.seed)
        return self._problems[language()]


class PracticeSession(ABC):
    mode: Mode
    trial: Trial

    def __init__(self, learner: Learner, dice: Random | None = None) -> None:
        self._learner, self._dice = learner, dice or Random()
        self.results: list[tuple[Card, bool]] = []
        self.asked: list[Card] = []
        self._skipped: set[Card] = set()
        self.memory = Memory(learner.record, time.time())

    @property
    def right(self) -> int:
        return sum(correct for _card, correct in self.results)

    @property
    def is_mixed(self) -> bool:
        return False

    @property
    def hides_concept(self) -> bool:
        """In a mix, seeing which idea applies is half the problem."""
        return self.is_mixed and isinstance(self.trial.card, Concept) and not self.trial.tried

    def advance(self) -> bool:
        """Put up the first problem, or the next. False if there is none."""
        if self.asked and not self.trial.tried:
            self._skipped.add(self.trial.card)
        card = self._choose()
        if card:
            self.asked.append(card)
            self.trial = Trial(card, self._dice.getrandbits(31), self._count)
        return card is not None

    @abstractmethod
    def _choose(self) -> Card | None: ...

    def _count(self, correct: bool) -> None:
        record, trial, now = self._learner.record, self.trial, time.time()
        record.add_review(trial.card.id, trial.seed, self.mode, correct, now)
        self.results.append((trial.card, correct))
        self.memory = Memory(record, now)

    def _for_a_change(self, cards: Sequence[Card]) -> Sequence[Card]:
        """Not the one just asked, unless there is no other."""
        return [card for card in cards if card not in self.asked[-1:]] or cards


class Practice(PracticeSession):
    """Never ends. The weaker a concept, the more often it comes up."""

    mode = Mode.PRACTICE

    def __init__(
        self, learner: Learner, chosen: Sequence[Concept] = (), dice: Random | None = None
    ) -> None:
        super().__init__(learner, dice)
        self._concepts = chosen or concepts_begun(learner, self.memory)

    @property
    def is_mixed(self) -> bool:
        return len(self._concepts) > 1

    def _choose(self) -> Card:
        cards = self._for_a_change(self._concepts)
        return self._dice.choices(cards, [_WEIGHTS[self.memory.mastery(c)] for c in cards])[0]


class Review(PracticeSession):
    """Ends when all that is due has been answered rightly, skipped, or missed twice."""

    mode = Mode.REVIEW

    @property
    def is_mixed(self) -> bool:
        return True

    @property
    def left(self) -> list[Card]:
        answers = Counter(card for card, _correct in self.results)
        cards = (card for card in self.memory.due if card not in self._skipped)
        return [card for card in cards if answers[card] < _TURNS_IN_A_REVIEW]

    def _choose(self) -> Card | None:
        # A card that is missed again keeps its old due time, and must not hold up the rest.
        return min(self._for_a_change(self.left), key=self.asked.count, default=None)


def concepts_begun(learner: Learner, memory: Memory) -> list[Concept]:
    """Those of every lesson that was opened or practised. For a newcomer, the first lesson's."""
    every = list(concepts().values())
    begun = {course()[id].lesson for id in learner.record.started() & course().keys()}
    begun |= {concept.lesson for concept in every if memory.mastery(concept) is not Mastery.NEW}
    chosen = [concept for concept in every if concept.lesson in begun]
    return chosen or [concept for concept in every if concept.lesson is every[0].lesson]
