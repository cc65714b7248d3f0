"""A quiz as one learner takes it. Nothing tells right from wrong until it has closed."""

from dataclasses import replace
from pathlib import Path
from random import Random

from classroom.learner.answering import UNFORESEEN, Answering, option_meant
from classroom.workshop.quiz import Paper, Quiz
from classroom.workshop.room import Room
from coursekit.authoring import numeric
from coursekit.authoring.drills import Problem
from coursekit.authoring.markup import Block, Output, Prose
from coursekit.course.concepts import Concept, concepts
from coursekit.course.source import CourseError
from coursekit.i18n import _, language
from coursekit.text import reason

_SEEDS = 10**9


class QuizAttempt:
    def __init__(self, room: Room, home: Path, quiz: Quiz) -> None:
        self._room, self._home, self.quiz = room, home, quiz
        self.paper = Paper.of(home, quiz)
        self.trouble = ""
        """Why the paper is not saved."""
        self.is_over = False
        if not self.paper.is_begun:
            seed = Random(f"{quiz.opened_at} {home.name}").randrange(_SEEDS)
            self.paper = Paper(seed, [""] * len(quiz.drills))
            self._save()
        self.questions = [
            QuizQuestion(self, position, concepts()[drill])
            for position, drill in enumerate(quiz.drills)
            if drill in concepts()  # The room's course may have been changed.
        ]
        self.refresh()

    def refresh(self) -> None:
        """The instructor may have moved the end."""
        if self.is_over:
            return
        latest = Quiz.latest(self._room)
        if latest.number == self.quiz.number:
            self.quiz = latest
        # Setting the clock back does not reopen it for someone who has seen the answers.
        if latest != self.quiz or not latest.is_open or self.paper.has_seen_results:
            self.is_over, self.paper = True, replace(self.paper, has_seen_results=True)
            self._save()
            for question in self.questions:
                question.reveal()
        elif self.trouble:
            self._save()

    def answer(self, position: int, text: str, is_right: bool | None) -> None:
        """None is no answer. One that comes too late changes nothing."""
        self.refresh()
        if self.is_over:
            return
        answers, points = list(self.paper.answers), dict(self.paper.points)
        answers[position] = text
        points.pop(drill := self.quiz.drills[position], None)
        if is_right is not None:
            points[drill] = int(is_right)
        self.paper = replace(self.paper, answers=answers, points=points)
        self._save()

    def _save(self) -> None:
        try:
            self.paper.save(self._home, self.quiz)
        except OSError as error:
            self.trouble = reason(error)
        else:
            self.trouble = ""


class QuizQuestion(Answering):
    """What is chosen, or stands in the box, is the answer. It can be changed until the end."""

    def __init__(self, attempt: QuizAttempt, position: int, concept: Concept) -> None:
        self._attempt, self._position = attempt, position
        self.concept, self.lesson = concept, concept.lesson
        self._seed = attempt.paper.seed + position
        self._problems: dict[str, Problem | CourseError] = {}
        if self.question and self.question.is_numeric:
            self.typed = self._answer
        elif self._answer in map(str, self.order):
            self.chosen = int(self._answer)
            self.pointer = self.order.index(self.chosen)

    @property
    def is_answered(self) -> bool:
        return self.concept.id in self._attempt.paper.points

    @property
    def is_right(self) -> bool:
        return bool(self._attempt.paper.points.get(self.concept.id))

    @property
    def all_blocks(self) -> list[Block]:
        if isinstance(problem := self._problem, CourseError):
            return [Output(problem.for_learners(width=70))]
        return problem.blocks

    @property
    def blocks(self) -> list[Block]:
        question = self.question
        if not (question and self._attempt.is_over) or self.is_right:
            return self.all_blocks
        right = question.options[self._right_option(question)]
        lead = _("The answer: {answer}").format(answer=right.text)
        return [*self.all_blocks, Prose(f"{lead}\n{right.explanation}")]

    @property
    def tried(self) -> list[int]:
        return []

    @property
    def shuffle_seed(self) -> str:
        return str(self._seed)

    @property
    def is_rough(self) -> bool:
        return isinstance(self._problem, Problem) and self._problem.is_rough

    @property
    def is_waiting(self) -> bool:
        return not self._attempt.is_over

    def choose(self, option: int) -> None:
        if self.question and self.is_choosing:
            self._note(option, self.question.options[option].correct)
        if self.is_choosing:  # It was in time.
            self.chosen, self.pointer = option, self.order.index(option)

    def submit(self) -> None:
        question, is_right = self.question, None
        if question and numeric.is_number(self.typed):
            meant = option_meant(question, self.typed, self.is_rough)
            is_right = meant != UNFORESEEN and question.options[meant].correct
        self._attempt.answer(self._position, self.typed, is_right)

    def reveal(self) -> None:
        if self.question and self.question.is_numeric:
            self.typed = self.submitted = self._answer
            if self.is_answered:
                self.explained = option_meant(self.question, self.typed, self.is_rough)
        else:
            self.explained, self.chosen = self.chosen, None

    def _note(self, option: int, correct: bool, typed: str | None = None) -> None:
        self._attempt.answer(self._position, str(option), correct)

    @property
    def _answer(self) -> str:
        return self._attempt.paper.answers[self._position]

    @property
    def _problem(self) -> Problem | CourseError:
        if language() not in self._problems:
            try:
                self._problems[language()] = self.concept.problem(self._seed)
            except CourseError as error:
                self._problems[language()] = error
        return self._problems[language()]
