"""The cases that multinomial-nb and bernoulli-nb share. Only the model and its documents differ."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from coursekit.authoring.cases import Case, Curve, Group, Tolerance
from engine.arrays import Counts
from engine.discrete_bayes import DiscreteNB
from exercises._shared.refits import Problem, refits

PROBA = "model.fit(X, y); model.predict_proba(X_new)"
PREDICT = "model.fit(X, y); model.predict(X_new)"
WIDE = "model.fit(X.repeat({0}, axis=1), y); model.{1}(X_new.repeat({0}, axis=1))"
SECOND_COLUMN = "model.fit(X, y); np.array(model.predict_proba(X_new))[:, 1]"

# Leaves room for a needless 1e-10 inside a logarithm, which is a habit and not a mistake.
CLOSE = Tolerance(relative=1e-9, absolute=1e-6)
CLOSE_WHEN_WIDE = Tolerance(relative=0, absolute=1e-3)

Rows = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Suite:
    """Up to the group "unseen", no count is extreme enough to need smoothing.

    Wrong code meets log(0) in many ways. Until then it gives numbers that can be recognised.
    """

    model: type[DiscreteNB]
    draw: Callable[[Generator, int, int], Counts]
    """A class's documents, given how many there are and the size of the vocabulary."""
    classes: tuple[Rows, Rows]
    """The documents of two classes, few enough to work by hand."""
    queries: Rows
    """The first two go to different classes."""
    unseen: Sequence[Problem]
    copies: Sequence[int]
    """Of each column: enough to underflow, yet leave the first query's class in doubt."""

    def ask(self, code: str, problem: Problem, alpha: float = 1.0) -> Case:
        X, y, X_new = map(np.array, problem)
        inputs = {"alpha": alpha, "X": X, "y": y, "X_new": X_new}
        return Case(f"model = {self.model.__name__}(alpha); {code}", inputs)

    def by_hand(self, labels: Sequence[Any] = (0, 1), queries: int = 1) -> Problem:
        first, second = self.classes
        return (
            [*first, *second],
            np.repeat(labels, [len(first), len(second)]),
            self.queries[:queries],
        )

    def generated(
        self, random: Generator, labels: Sequence[Any], words: int, queries: int
    ) -> Problem:
        """Classes of unequal size, shuffled."""
        sizes = 2 * random.permutation(len(labels)) + 3
        X = np.vstack([self.draw(random, size, words) for size in sizes])
        y = np.repeat(labels, sizes)
        order = random.permutation(len(y))
        candidates = self.draw(random, 60, words)
        # Near a tie, sound answers could disagree about the label.
        ranked = np.sort(self.model().fit(X, y).predict_proba(candidates))
        clear = candidates[ranked[:, -1] - ranked[:, -2] > 1e-3]
        return X[order], y[order], clear[:queries]

    def groups(self, random: Generator) -> list[Group]:
        ask, by_hand = self.ask, self.by_hand

        def generated(code: str, labels: Sequence[Any], words: int, alpha: float = 1.0) -> Case:
            queries = 12 if code == PREDICT else 4
            return ask(code, self.generated(random, labels, words, queries), alpha)

        every = len(self.queries)
        return [
            Group(
                "shapes",
                [ask(PROBA, by_hand(queries=every)), generated(PROBA, [0, 1], words=2)],
                CLOSE,
                form_only=True,
            ),
            Group(
                "probabilities",
                [
                    ask(PROBA, by_hand()),
                    ask(PROBA, by_hand(queries=2)),
                    ask(PROBA, by_hand((1, 0))),
                    *(generated(PROBA, [0, 1], words) for words in (2, 4, 7)),
                ],
                CLOSE,
            ),
            Group(
                "alpha",
                [
                    ask(PROBA, by_hand(), alpha=0.5),
                    *(generated(PROBA, [0, 1], 5, alpha) for alpha in (0.1, 2.5)),
                ],
                CLOSE,
            ),
            Group(
                "classes",
                [
                    ask(PROBA, self._three_classes),
                    generated(PROBA, range(3), words=3),
                    generated(PROBA, range(4), words=6, alpha=0.3),
                ],
                CLOSE,
            ),
            Group(
                "unseen",
                [
                    *(
                        ask(PROBA, problem, alpha)
                        for problem in self.unseen
                        for alpha in (1.0, 0.01)
                    ),
                    ask(PROBA, self._with_an_unseen_word(random), alpha=0.5),
                ],
                CLOSE,
            ),
            Group(
                "predict",
                [
                    ask(PREDICT, by_hand(queries=2)),
                    ask(PREDICT, by_hand(queries=every)),
                    *(generated(PREDICT, range(k), words=5) for k in (2, 2, 3, 4)),
                ],
            ),
            Group(
                "labels",
                [
                    *(
                        ask(code, by_hand(labels, queries=2))
                        for code in (PREDICT, PROBA)
                        for labels in ((7, 3), (-1, 1), (1, 8), ("spam", "ham"))
                    ),
                    generated(PROBA, ["sport", "art", "news"], words=4),
                    generated(PREDICT, [10, -4, 2], words=4),
                ],
                CLOSE,
            ),
            Group(
                "refit",
                refits(
                    ask, by_hand(queries=2), partial(self.generated, random, queries=3), "alpha"
                ),
                CLOSE,
            ),
            Group(
                "wide",
                [
                    ask(WIDE.format(list(self.copies), "predict_proba"), by_hand()),
                    ask(WIDE.format(2000, "predict_proba"), by_hand(queries=2)),
                    ask(WIDE.format(2000, "predict"), by_hand(queries=every)),
                    ask(WIDE.format(2000, "predict_proba"), self._reordered(random)),
                    # One class leads by thousands, so only the largest score will do as a shift.
                    ask(WIDE.format(1000, "predict_proba"), self.unseen[1], alpha=0.01),
                ],
                CLOSE_WHEN_WIDE,
            ),
        ]

    def curve(self, problem: Problem, x_label: str) -> Curve:
        """The second class's probability, for documents in which something grows from 0."""
        case = self.ask(SECOND_COLUMN, problem)
        return Curve(case, range(len(case.inputs["X_new"])), x_label, "P(1|x)")

    def _with_an_unseen_word(self, random: Generator) -> Problem:
        """Class 0 never has the first word, and every query does."""
        X, y, X_new = map(np.array, self.generated(random, [0, 1], words=4, queries=3))
        X[y == 0, 0], X_new[:, 0] = 0, 1
        return X, y, X_new

    def _reordered(self, random: Generator) -> Problem:
        """The documents by hand, with other labels, and rows and words in another order."""
        X, y, X_new = map(np.array, self.by_hand(queries=len(self.queries)))
        rows, words = random.permutation(len(y)), random.permutation(X.shape[1])
        labels = np.sort(random.choice(99, 2, replace=False))
        return X[rows][:, words], labels[y[rows]], X_new[:, words]

    @property
    def _three_classes(self) -> Problem:
        first, second = self.classes
        third = [row[::-1] for row in second]
        y = np.repeat(range(3), [len(first), len(second), len(third)])
        return [*first, *second, *third], y, self.queries[:1]
