"""What a learner remembers, and what is due: FSRS, replayed over the events in their record.

Nothing is stored but the events, so two records merge by pooling their rows.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import IntEnum, StrEnum
from functools import lru_cache
from itertools import chain, islice

import fsrs

from classroom.learner.record import Record
from coursekit.course.concepts import (
    Card,
    all_lessons,
    concept_for_mistake,
    concepts_of,
    find_card,
)
from coursekit.course.contents import Lesson

FAMILIAR_DAYS, MASTERED_DAYS = 2, 21
FADED_RECALL = 0.7
_DAY = timedelta(days=1)
# Nobody practises at the same minute each day, so two thirds of a day count as a whole one.
_GRACE = timedelta(hours=8)
# One step of no length: a miss is due at once, and the next right answer sends it days ahead.
_SCHEDULER = fsrs.Scheduler(
    learning_steps=[timedelta(0)],
    relearning_steps=[timedelta(0)],
    maximum_interval=365,
    enable_fuzzing=False,
)

Event = tuple[int, bool]
"""When, in Unix seconds, and whether the learner was right."""


class Mode(StrEnum):
    PRACTICE = "practice"
    REVIEW = "review"
    PLACEMENT = "placement"


def is_offered(mode: Mode) -> bool:
    """A course may have no drills. Its lessons' questions can still be reviewed."""
    # The map's first paint asks, so no more lessons are read than it takes.
    found = chain.from_iterable(map(concepts_of, all_lessons()))
    if mode is Mode.PLACEMENT:  # With one problem or none, there is no level to find.
        return any(islice((concept for concept in found if concept.placement), 1, None))
    return mode is Mode.REVIEW or any(found)


class Mastery(IntEnum):
    NEW = 0
    LEARNING = 1
    FAMILIAR = 2
    MASTERED = 3


class Memory:
    """As it stands at one moment. An event dated later does not count until its time comes."""

    def __init__(self, record: Record, now: float) -> None:
        self._now = datetime.fromtimestamp(now, UTC)
        histories: dict[Card, set[Event]] = defaultdict(set)
        for card, at, correct in _events(record, now):
            if card:
                histories[card].add((at, correct))
        self._states = {card: _replay(frozenset(events)) for card, events in histories.items()}
        self.due = sorted(
            (card for card, state in self._states.items() if state.due <= self._now),
            key=lambda card: (self._states[card].due, card.lesson.number, card.id),
        )
        """The review queue, longest waiting first."""

    def due_in(self, lesson: Lesson) -> list[Card]:
        return [card for card in self.due if card.lesson is lesson]

    def wait(self, card: Card) -> timedelta | None:
        """How long until it is due, if it is scheduled at all."""
        state = self._states.get(card)
        return max(state.due - self._now, timedelta(0)) if state else None

    @property
    def shortest_wait(self) -> timedelta | None:
        return min((wait for card in self._states if (wait := self.wait(card))), default=None)

    def mastery(self, card: Card) -> Mastery:
        state = self._states.get(card)
        if state is None or state.stability is None:
            return Mastery.NEW
        has_faded = _SCHEDULER.get_card_retrievability(state, self._now) < FADED_RECALL
        if state.state is not fsrs.State.Review or state.stability < FAMILIAR_DAYS or has_faded:
            return Mastery.LEARNING
        is_lasting = state.stability >= MASTERED_DAYS and state.due > self._now
        return Mastery.MASTERED if is_lasting else Mastery.FAMILIAR


def _events(record: Record, now: float) -> Iterator[tuple[Card | None, int, bool]]:
    for at, card_id, mode, correct in record.reviews(now):
        if correct or mode != Mode.PLACEMENT:  # What was never taught cannot be reviewed.
            yield find_card(str(card_id)), at, bool(correct)
    for at, lesson, step, correct in record.lesson_answers(now):
        if not correct:
            yield find_card(f"{lesson}/{step}"), at, False
    for at, exercise, mistake in record.diagnoses(now):
        yield concept_for_mistake(exercise, mistake), at, False


@lru_cache(maxsize=256)  # After an answer, only that card's history is new.
def _replay(events: frozenset[Event]) -> fsrs.Card:
    state = fsrs.Card(card_id=0)  # With no ID, fsrs sleeps to make one from the clock.
    last_miss = day_began = None
    for seconds, correct in sorted(events):
        at = datetime.fromtimestamp(seconds, UTC)
        # Checking the same wrong code ten times is one lapse, not ten.
        if correct or last_miss is None or at - last_miss >= _DAY:
            # fsrs counts whole days since the last answer, so frequent ones would add up to none.
            days = (at - day_began + _GRACE).days if day_began else 0
            if day_began:
                state.last_review = at - days * _DAY
            if not day_began or not correct:
                day_began = at
            elif days:  # A day that began early does not bring the next one forward.
                day_began = max(at, day_began + days * _DAY)
            rating = fsrs.Rating.Good if correct else fsrs.Rating.Again
            state, _log = _SCHEDULER.review_card(state, rating, at)
            last_miss = None if correct else at
    return state
