"""A room's results as CSV. Its headings and words are the same in every language."""

import string
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from classroom.spreadsheet import as_csv
from classroom.workshop.quiz import Paper, Quiz
from classroom.workshop.work import Work
from coursekit.course.contents import Kind, course, main_path
from coursekit.course.exercise import all_exercises

_LETTERS: dict[int | None, str] = dict(enumerate(string.ascii_lowercase))
Row = list[object]


def report(everyone: list[Work], quizzes: list[Quiz], *, detail: bool = False) -> bytes:
    """Whoever's record cannot be read has a name and empty cells, which are not zeros."""
    return as_csv(_by_task(everyone, quizzes) if detail else _by_learner(everyone, quizzes))


def _by_learner(everyone: list[Work], quizzes: list[Quiz]) -> Iterator[Row]:
    totals = "questions_answered questions_right_first_time checks hints solutions_asked_for"
    headings = ["lessons_done", "labs_done", "exercises_passed", *totals.split(), *course()]
    of_quizzes = [f"quiz_{quiz.number}{end}" for quiz in quizzes for end in ("", "_out_of")]
    yield ["name", *headings, *of_quizzes]
    for work in everyone:
        scores = [cell for quiz in quizzes for cell in _score(work, quiz)]
        if work.trouble:
            yield [work.name, *[""] * len(headings), *scores]
            continue
        done = Counter(course()[item].kind for item in work.done & main_path().keys())
        first_answers = [
            tries[0]
            for place, tries in work.tries.items()
            if "/" in place and place.partition("/")[0] in course()
        ]
        yield [
            work.name,
            *(done[kind] for kind in Kind),
            len(first_answers),
            sum(answer.right for answer in first_answers),
            sum(len(work.tries.get(exercise, ())) for exercise in all_exercises()),
            sum(row["hints"] for row in work.progress.values()),
            sum(row["asked_for_solution"] for row in work.progress.values()),
            *(
                "done" if item in work.done else "started" if item in work.progress else ""
                for item in course()
            ),
            *scores,
        ]


def _score(work: Work, quiz: Quiz) -> Row:
    paper = Paper.of(work.home, quiz)
    return [paper.score if paper.is_begun else "", len(quiz.drills)]


def _by_task(everyone: list[Work], quizzes: list[Quiz]) -> Iterator[Row]:
    results = ["tries", "right_first_time", "solved", "first_answer", "mistakes"]
    yield ["name", "kind", "id", *results, "first_try_at", "solved_at", "last_try_at"]
    for work in everyone:
        for place, tries in work.tries.items():
            first = tries[0]
            letter = _LETTERS.get(first.option, "")
            yield [
                work.name,
                "question" if "/" in place else "exercise",
                place,
                len(tries),
                int(first.right),
                int(work.is_solved(place)),
                letter if first.typed is None else first.typed,
                " ".join(dict.fromkeys(mistake for one in tries for mistake in one.mistakes)),
                _local_time(first.at),
                next((_local_time(one.at) for one in tries if one.right), ""),
                _local_time(tries[-1].at),
            ]
        for quiz in quizzes:
            paper = Paper.of(work.home, quiz)
            if not paper.is_begun:
                continue
            for drill in quiz.drills:
                tried, right = int(drill in paper.points), paper.points.get(drill, 0)
                yield [work.name, "quiz", f"{quiz.number}/{drill}", tried, right, right, *[""] * 5]


def _local_time(seconds: float) -> str:
    """In this machine's time zone, and in the form that spreadsheets read as a date."""
    try:
        return datetime.fromtimestamp(seconds).isoformat(" ", "seconds")
    except (OverflowError, OSError, ValueError):  # An imported record can hold any year.
        return ""
