"""What the projector shows. It holds counts alone, so no name can reach the wall."""

from collections import Counter
from dataclasses import dataclass

from classroom.workshop.overview import Overview
from classroom.workshop.votes import Vote, count_rounds
from coursekit.course.exercise import Exercise
from coursekit.i18n import _


@dataclass(frozen=True)
class Tally:
    name: str
    counts: Counter[int]
    """By option, as they are written."""


@dataclass(frozen=True)
class ExerciseTally:
    passed: int
    trying: int
    not_checked: int
    """Of those who are here."""
    faults: list[tuple[str, int]]
    """What the tutor says of each, and how many learners have made it. The commonest is first."""


def question_tallies(overview: Overview, subject: Vote) -> list[Tally]:
    """The first answers given in the lesson, if there are any, and then each vote."""
    everyone = [person.work for person in overview.people]
    first = [work.tries[subject.address][0] for work in everyone if subject.address in work.tries]
    in_lesson = Counter(answer.option for answer in first if answer.option is not None)
    tallies = [Tally(_("In the lesson"), in_lesson)] if in_lesson else []
    if (vote := Vote.of(overview.room)).subject == subject:
        rounds = enumerate(count_rounds(vote, (work.home for work in everyone)), 1)
        tallies += [Tally(_("Vote {number}").format(number=n), counts) for n, counts in rounds]
    return tallies


def exercise_tally(overview: Overview, exercise: Exercise) -> ExerciseTally:
    passed = trying = not_checked = 0
    faults = Counter[str]()
    for person in overview.people:
        checks = person.work.tries.get(exercise.id, [])
        if person.work.is_solved(exercise.id):
            passed += 1
        elif checks:
            trying += 1
        elif person.is_here:
            not_checked += 1
        faults.update({mistake for check in checks for mistake in check.mistakes})
    named = [(words, faults[id]) for id, words in exercise.text.mistakes.items() if faults[id]]
    return ExerciseTally(passed, trying, not_checked, sorted(named, key=lambda fault: -fault[1]))
