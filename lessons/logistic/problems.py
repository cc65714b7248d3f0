"""Data to fit, the ways to fit it, and the plots that the lesson and the lab share."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.charts import Axis, Chart, Line, Points, scatter
from coursekit.authoring.ink import Ink, class_keys
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Counts, Floats
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.optimisers import newton
from engine.fitting.scaling import Standardiser
from engine.logistic import Objective, gradient_descent, logistic_predict, logistic_proba
from engine.metrics import accuracy, majority_baseline

_ = translator(__file__)

MOST_STEPS = 30


class Problem:
    """Training rows and a penalty. Class 0 is named first."""

    def __init__(
        self,
        X: Floats,
        y: Counts,
        l2: float = 0,
        classes: Sequence[str] = ("0", "1"),
        features: Sequence[str] = ("x₁", "x₂"),
    ) -> None:
        self.X, self.y, self.l2, self.features = X, y, l2, features
        self.objective = Objective(X, y, l2)
        self.best = LogisticRegression(l2).fit(X, y).beta_
        self.lowest_loss = self.objective.loss(self.best)
        self.baseline = majority_baseline(y)
        self.has_no_bottom = l2 == 0 and self.accuracy(self.best) == 1
        self.legend = class_keys(*classes)

    def accuracy(self, beta: ArrayLike) -> float:
        return accuracy(self.y, logistic_predict(self.X, beta))

    def path(self, start: ArrayLike, rate: float | None) -> list[Floats]:
        """The start and each step of gradient descent or, without a rate, of Newton's method."""
        beta, objective = np.asarray(start, dtype=np.float64), self.objective
        walk = newton(objective, beta) if rate is None else gradient_descent(objective, beta, rate)
        path = list(islice(walk, MOST_STEPS + 1))
        return path + [path[-1]] * (MOST_STEPS + 1 - len(path))  # Newton stays where it stops.

    def losses(self, path: Sequence[Floats]) -> list[float]:
        return [self.objective.loss(beta) for beta in path]

    def loss_chart(self, title: str, losses: Sequence[float]) -> Chart:
        steps = Axis(0, MOST_STEPS, tuple(range(0, MOST_STEPS + 1, 10)), _("steps"))
        layers = [
            Line([0, MOST_STEPS], [self.lowest_loss] * 2, Ink.FAINT),
            Line(range(len(losses)), losses, Ink.TEXT),
        ]
        return Chart(title, steps, Axis.up_to(max(*losses, 0.1)), layers)

    def map_chart(self, beta: ArrayLike) -> Chart:
        x, y = map(Axis.around, self.X.T, self.features)
        return Chart("", x, y, self.points, self.legend, partial(logistic_proba, beta=beta))

    @cached_property
    def points(self) -> list[Points]:
        """A single feature is plotted against the label."""
        return scatter(np.column_stack([self.X, self.y]), self.y)


def students(passed: Sequence[int] = (0, 0, 0, 1, 0, 1, 1, 1), l2: float = 0) -> Problem:
    """Eight invented students, who studied from 1 to 8 hours."""
    return Problem(np.arange(1.0, 9)[:, None], np.array(passed), l2, (_("failed"), _("passed")))


def clouds(l2: float = 0) -> Problem:
    return Problem(*_training_rows("one-cloud-each"), l2)


def tumours() -> Problem:
    """The mean radius and texture of the cell nuclei, in as many rows as a small plot can show."""
    X, y = _training_rows("breast-cancer")
    classes, features = (_("malignant"), _("benign")), (_("x₁ radius"), _("x₂ texture"))
    return Problem(_standardised(X[:200, :2]), y[:200], 0, classes, features)


def irises(l2: float = 0) -> Problem:
    """The sepal and petal lengths of two species that a line can separate."""
    X, y = _training_rows("iris-lengths")
    features = _("x₁ sepal"), _("x₂ petal")
    return Problem(_standardised(X[y < 2]), y[y < 2], l2, ("setosa", "versicolor"), features)


def rings() -> Problem:
    X, y = _training_rows("rings")
    return Problem(_standardised(X), y)


def _training_rows(name: str) -> tuple[Floats, Counts]:
    data = datasets.load(name)
    return data.X_train, data.y_train


def _standardised(X: Floats) -> Floats:
    return Standardiser(X).apply(X)
