"""What the board shows: who needs help, which mistakes are about, how questions were answered."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from classroom.learner.home import record_path
from classroom.workshop.notices import Notices
from classroom.workshop.participant import Presence, lock_path
from classroom.workshop.room import Room, is_held, server_lock_path
from classroom.workshop.work import Work
from coursekit.course.concepts import all_lessons
from coursekit.course.exercise import Exercise, all_exercises

MISTAKE_SECONDS = 30 * 60
_STUCK_WITHOUT_TRYING_SECONDS = 5 * 60
_ONE_SESSION_SECONDS = 3 * 3600


@dataclass(frozen=True)
class Person:
    work: Work
    is_here: bool
    place: str
    seconds_there: float
    hand_up_seconds: float | None
    misses: int
    stuck_seconds: float | None

    @property
    def urgency(self) -> tuple[float, ...]:
        """Hands first, the longest wait leading; then the stuck; then the rest who are here."""
        waits = (self.hand_up_seconds, self.stuck_seconds)
        return (-self.is_here, *(1 if wait is None else -wait for wait in waits))


@dataclass(frozen=True)
class CommonMistake:
    exercise: Exercise
    id: str
    names: list[str]


@dataclass(frozen=True)
class Poll:
    """How the room first answered one question."""

    address: str
    answers: Counter[int | None]
    typed: Counter[tuple[int | None, str]]
    right: int


class Overview:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._work: dict[Path, tuple[int, Work]] = {}
        self.refresh()

    def refresh(self) -> None:
        self.notices = Notices.of(self.room)
        self.is_served = is_held(server_lock_path(self.room))
        self.disk_is_full = self.room.disk_is_full
        self.people = sorted(map(self._person, self.room.homes()), key=lambda p: p.urgency)

    def person(self, key: str | None) -> Person | None:
        """By the name of their folder."""
        return next((person for person in self.people if person.work.home.name == key), None)

    def mistakes(self) -> list[CommonMistake]:
        """Those named by each learner's last check, if it was recent and is still unsolved."""
        names = defaultdict(list)
        for person in self.people:
            for exercise in all_exercises().values():
                if misses := person.work.recent_misses(exercise.id, MISTAKE_SECONDS):
                    for mistake in misses[-1].mistakes:
                        if mistake in exercise.text.mistakes:
                            names[exercise, mistake].append(person.work.name)
        found = [CommonMistake(*key, sorted(who)) for key, who in names.items()]
        return sorted(found, key=lambda mistake: (-len(mistake.names), mistake.id))

    def polls(self) -> Iterator[Poll]:
        for lesson in all_lessons():
            for step in lesson.steps:
                address = f"{lesson.id}/{step.id}"
                first = [p.work.tries[address][0] for p in self.people if address in p.work.tries]
                if first:
                    yield Poll(
                        address,
                        Counter(answer.option for answer in first),
                        Counter((answer.option, answer.typed) for answer in first if answer.typed),
                        sum(answer.right for answer in first),
                    )

    def _person(self, home: Path) -> Person:
        work, state, now = self._work_in(home), Presence.of(home), time.time()
        is_here = is_held(lock_path(home))
        misses = work.recent_misses(state.place, _ONE_SESSION_SECONDS)
        waited = now - min([now, state.since, *(miss.at for miss in misses)])
        is_unsolved = state.place in all_exercises() and not work.is_solved(state.place)
        is_stuck = misses or (is_unsolved and waited > _STUCK_WITHOUT_TRYING_SECONDS)
        has_hand_up = is_here and state.has_hand_up(home, self.notices)
        return Person(
            work,
            is_here,
            state.place,
            max(now - state.since, 0),  # The clock may have been set back.
            state.hand_up_seconds if has_hand_up else None,
            len(misses),
            waited if is_here and is_stuck else None,
        )

    def _work_in(self, home: Path) -> Work:
        """A record is read again only when it has changed."""
        try:
            version = record_path(home).stat().st_mtime_ns
        except OSError:
            version = 0
        if home not in self._work or self._work[home][0] != version or self._work[home][1].trouble:
            self._work[home] = (version, Work(home))
        return self._work[home][1]
