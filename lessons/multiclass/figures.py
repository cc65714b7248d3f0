from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Panel, Plot, Points
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, class_keys
from coursekit.i18n import translator
from engine import datasets
from engine.multiclass import matrix_report, one_against_rest
from lessons.multiclass.matrices import (
    DIGITS,
    SPECIES,
    always_largest,
    heat_map,
    naive_bayes_matrix,
    softmax_matrix,
    softmax_model,
)

_ = translator(__file__)

# Made up, so that every F1 is a round number.
CLINIC = np.array([[76, 3, 1], [2, 12, 1], [2, 2, 1]])
# Nine in ten of the large class are taken for the small one.
LOPSIDED = np.array([[10, 90], [0, 10]])
VERSICOLOR = SPECIES.index("versicolor")
PETAL_LENGTH, PETAL_WIDTH = 2, 3


def illnesses() -> list[str]:
    return [_("cold"), _("flu"), _("pneumonia")]


def values() -> Iterator[tuple[str, float]]:
    digits = naive_bayes_matrix("digits")
    for prefix, matrix in {
        "iris": softmax_matrix("iris"),
        "clinic": CLINIC,
        "lazy": always_largest(CLINIC),
        "lopsided": LOPSIDED,
        "digits": digits,
    }.items():
        report = matrix_report(matrix)
        rows = {f"{prefix}{k}": row for k, row in enumerate(report.classes)}
        rows |= {f"{prefix}_macro": report.macro, f"{prefix}_weighted": report.weighted}
        for row_name, row in rows.items():
            yield from ((f"{row_name}_{name}", value) for name, value in row._asdict().items())
        yield f"{prefix}_rival", report.macro.harmonic_mean
        yield f"{prefix}_accuracy", report.accuracy
        yield f"{prefix}_baseline", matrix_report(always_largest(matrix)).accuracy
        yield f"{prefix}_cases", report.macro.support
        yield f"{prefix}_hits", int(matrix.trace())
    for k, counts in enumerate(one_against_rest(CLINIC)):
        yield from ((f"{cell}{k}", count) for cell, count in counts._asdict().items())
    yield "clinic_errors", int(CLINIC.sum() - CLINIC.trace())
    yield "false_eights", one_against_rest(digits)[8].fp
    yield from doubtful_flower()


def doubtful_flower() -> Iterator[tuple[str, float]]:
    """The test flower that the model is least sure of."""
    model, X = softmax_model("iris"), datasets.load("iris").X_test
    scores, probabilities = model.scores(X), model.predict_proba(X)
    flower = probabilities.max(axis=1).argmin()
    for k in range(len(SPECIES)):
        yield f"score{k}", scores[flower, k]
        yield f"power{k}", np.exp(scores[flower, k])
        yield f"p{k}", probabilities[flower, k]


def flowers() -> Panel:
    data = datasets.load("iris")
    layers = []
    for k, (ink, glyph) in enumerate(zip(CLASS_INKS, CLASS_GLYPHS, strict=True)):
        rows = data.X_test[data.y_test == k]
        layers.append(Points(rows[:, PETAL_LENGTH], rows[:, PETAL_WIDTH], ink, glyph))
    x = Axis(1, 7, (1, 3, 5, 7), _("petal length, cm"))
    y = Axis(0, 2.6, (0, 1, 2), _("petal width, cm"))
    return [[Plot(Chart("", x, y, layers, class_keys(*SPECIES)))]]


def versicolor_against_rest() -> Panel:
    grid = heat_map(softmax_matrix("iris"), SPECIES)
    roles = [[_("TN"), _("FP")], [_("FN"), _("TP")]]
    cells = [
        [f"{roles[i == VERSICOLOR][j == VERSICOLOR]} {count:>2}" for j, count in enumerate(row)]
        for i, row in enumerate(grid.cells)
    ]
    return [[replace(grid, cells=cells)]]


PICTURES = {
    "flowers": flowers,
    "iris": lambda: [[heat_map(softmax_matrix("iris"), SPECIES)]],
    "versicolor": versicolor_against_rest,
    "clinic": lambda: [[heat_map(CLINIC, illnesses())]],
    "digits": lambda: [[heat_map(naive_bayes_matrix("digits"), DIGITS)]],
}
