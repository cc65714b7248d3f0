from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import (
    Axis,
    Chart,
    Panel,
    Plot,
    Points,
)
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, class_keys
from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.i18n import translator
from engine import datasets
from engine.multiclass import matrix_report, one_against_rest
from lessons.multiclass.matrices import (
    DIGITS,
    SPECIES,
    always_largest,
    f1_bars,
    heat_map,
    naive_bayes_matrix,
    resized,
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


def one_class_against_the_rest() -> Interactive:
    matrix = softmax_matrix("iris")
    grid = heat_map(matrix, SPECIES)
    roles = [[_("TN"), _("FP")], [_("FN"), _("TP")]]

    def view(chosen: float) -> tuple[Panel, str]:
        k = int(chosen)
        cells = [
            [f"{roles[i == k][j == k]} {count:>2}" for j, count in enumerate(row)]
            for i, row in enumerate(grid.cells)
        ]
        sentence = _("For {name}: TP {c.tp}, FP {c.fp}, FN {c.fn} and TN {c.tn}.")
        counts = one_against_rest(matrix)[k]
        return [[replace(grid, cells=cells)]], sentence.format(name=SPECIES[k], c=counts)

    return Interactive(Choice("class", _("Positive class"), SPECIES, VERSICOLOR), view)


def changing_colds() -> Interactive:
    colds = int(CLINIC[0].sum())

    def view(size: float) -> tuple[Panel, str]:
        report = matrix_report(resized(CLINIC, np.array([size / colds, 1, 1])))
        sentence = _("Macro F1 {r.macro.f1:.3f}, weighted F1 {r.weighted.f1:.3f}.")
        return [[f1_bars(report, illnesses(), 0)]], sentence.format(r=report)

    return Interactive(Slider("colds", _("Colds"), 20, 400, 20, colds, "{:.0f}"), view)


PICTURES = {
    "flowers": flowers,
    "iris": lambda: [[heat_map(softmax_matrix("iris"), SPECIES)]],
    "versicolor": one_class_against_the_rest,
    "colds": changing_colds,
    "clinic": lambda: [[heat_map(CLINIC, illnesses())]],
    "digits": lambda: [[heat_map(naive_bayes_matrix("digits"), DIGITS)]],
}
