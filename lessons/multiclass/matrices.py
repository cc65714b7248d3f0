"""Confusion matrices of real models, and the heat map that the lesson and the lab share."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from coursekit.authoring.charts import (
    Bar,
    BarList,
    HeatMap,
)
from coursekit.authoring.ink import Ink
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Counts, Floats
from engine.fitting.softmax import SoftmaxRegression
from engine.multiclass import Report, ReportRow, confusion_matrix
from engine.naive_bayes import GaussianNB

_ = translator(__file__)

SPECIES = ("setosa", "versicolor", "virginica")
DIGITS = tuple("0123456789")


@cache
def softmax_model(name: str, features: int | None = None) -> SoftmaxRegression:
    """On the first few features, or all, with scikit-learn's default penalty."""
    data = datasets.load(name)
    return SoftmaxRegression(l2=1).fit(data.X_train[:, :features], data.y_train)


@cache
def softmax_matrix(name: str, features: int | None = None) -> Counts:
    data = datasets.load(name)
    predicted = softmax_model(name, features).predict(data.X_test[:, :features])
    return confusion_matrix(data.y_test, predicted)


@cache
def naive_bayes_matrix(name: str) -> Counts:
    data = datasets.load(name)
    predicted = GaussianNB().fit(data.X_train, data.y_train).predict(data.X_test)
    return confusion_matrix(data.y_test, predicted)


def always_largest(matrix: Counts) -> Counts:
    """The same cases, all predicted as the largest class."""
    sizes = matrix.sum(axis=1)
    guessed = np.zeros_like(matrix)
    guessed[:, sizes.argmax()] = sizes
    return guessed


def resized(matrix: Counts, factors: Floats) -> Counts:
    """Each class's cases times its factor, split as before, as nearly as whole cases allow."""
    # Rounding the running totals, and not the cells, keeps each row's total right.
    running = np.round(matrix.cumsum(axis=1) * factors[:, None])
    cells: Counts = np.diff(running, axis=1, prepend=0).astype(np.int64)
    return cells


def heat_map(matrix: Counts, names: Sequence[str]) -> HeatMap:
    # The square root lets a few errors show beside a full diagonal.
    strengths = np.sqrt(matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1))
    cells = [[str(count) for count in row] for row in matrix]
    return HeatMap(_("Rows true, columns predicted"), names, names, cells, strengths.tolist())


def f1_bars(report: Report, names: Sequence[str], chosen: int) -> BarList:
    def bar(name: str, row: ReportRow, ink: Ink) -> Bar:
        return Bar(name, row.f1, ink, f"{row.f1:.3f}")

    classes = [
        bar(name, row, Ink.ACCENT if k == chosen else Ink.FAINT)
        for k, (name, row) in enumerate(zip(names, report.classes, strict=True))
    ]
    macro = bar(_("macro"), report.macro, Ink.CLASS_0)
    weighted = bar(_("weighted"), report.weighted, Ink.CLASS_1)
    return BarList("F1", [*classes, macro, weighted], reach=1)
