from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import (
    Area,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine import datasets
from engine.curves import roc_curve
from engine.metrics import apply_threshold, baseline_accuracy
from engine.multiclass import classification_report
from lessons._shared import samples
from lessons._shared.readout import by_threshold, cut_histograms
from lessons.roc.evaluation import DATA, Evaluation, logistic_log_odds, roc_axes

_ = translator(__file__)

STRAY = 0.71
"""Of the ten cases, the one negative that is out of place."""


def model() -> Evaluation:
    return Evaluation.of(logistic_log_odds())


def ten_cases() -> Evaluation:
    cases = samples.ten_cases()
    return Evaluation(cases.y, cases.scores)


def ratings() -> Evaluation:
    return Evaluation(np.array([1, 1, 1, 0, 0]), np.array([2.0, 3, 5, 2, 3]))


def values() -> Iterator[tuple[str, float]]:
    test = model()
    crowded = Evaluation.of(logistic_log_odds(), negative_copies=10)
    for suffix, counts in {
        "": test.counts(0.5),
        "_low": test.counts(0.2),
        "_high": test.counts(0.8),
        "_crowded": crowded.counts(0.5),
    }.items():
        for name, measure in {
            **counts._asdict(),
            "negatives": counts.negatives,
            "positives": counts.positives,
            "tpr": counts.recall,
            "fpr": counts.false_positive_rate,
            "fnr": counts.false_negative_rate,
            "specificity": counts.specificity,
            "precision": counts.precision,
            "accuracy": counts.accuracy,
            "f1": counts.f1,
        }.items():
            yield name + suffix, measure
    yield "rows", len(test.y)
    yield "baseline", baseline_accuracy(datasets.load(DATA).y_train, test.y)
    yield "auc", test.auc
    yield "auc_crowded", crowded.auc
    yield "auc_halved", Evaluation(test.y, test.scores / 2).auc
    yield "auc_ten", ten_cases().auc
    yield "auc_tied", ratings().auc
    report = classification_report(test.y, apply_threshold(test.scores, 0.5))
    rows = [*report.classes, report.macro, report.weighted]
    for prefix, row in zip(["class0", "class1", "macro", "weighted"], rows, strict=True):
        yield from ((f"{prefix}_{name}", value) for name, value in row._asdict().items())


def landmarks() -> Panel:
    """Three scorers of one negative and one positive: in order, tied, and reversed."""
    scorers = {_("Perfect"): [0, 1], _("Random"): [0, 0], _("Worst"): [1, 0]}
    panel = []
    for title, scores in scorers.items():
        scorer = Evaluation(np.array([0, 1]), np.array(scores, float))
        points = roc_curve(scorer.y, scorer.scores)
        layers: list[Area | Line] = [Area(*points), Line(*points, Ink.ACCENT)]
        legend = [Inked(f"AUC {scorer.auc:g}", Ink.MUTED)]
        panel.append([Plot(Chart(title, *roc_axes(), layers, legend, square=True))])
    return panel


def bare_curve(cases: Evaluation) -> Chart:
    """For the steps that come before AUC and the diagonal of chance."""
    return replace(cases.roc_chart, layers=cases.roc_chart.layers[-1:], legend=())


def curve() -> Interactive:
    test = model()
    chart = bare_curve(test)

    def view(threshold: float) -> tuple[Panel, str]:
        point = replace(test.roc_plot(threshold), chart=chart)
        sentence = _("◆ is at FPR {c.false_positive_rate:.3f}, TPR {c.recall:.3f}.")
        return [[point], test.histogram_plots(threshold)], sentence.format(c=test.counts(threshold))

    return by_threshold(view)


def staircase() -> Interactive:
    ten = ten_cases()
    whole, order = bare_curve(ten), np.argsort(-ten.scores)
    thresholds = [np.inf, *ten.scores[order]]
    counts = [ten.counts(threshold) for threshold in thresholds]
    fpr, tpr = [c.false_positive_rate for c in counts], [c.recall for c in counts]

    def view(cases: float) -> tuple[Panel, str]:
        n = int(cases)
        chart = replace(whole, layers=[Line(fpr[: n + 1], tpr[: n + 1], Ink.TEXT)])
        if n == 0:
            move = _("Nobody is flagged.")
        elif ten.y[order[n - 1]]:
            move = _("{score:.2f} is a positive: step up.")
        else:
            move = _("{score:.2f} is a negative: step right.")
        where = _("FPR {c.fp}/{c.negatives}, TPR {c.tp}/{c.positives}.").format(c=counts[n])
        sentence = f"{move.format(score=thresholds[n])} {where}"
        return [[Plot(chart, (Marker(fpr[n], tpr[n]),))]], sentence

    return Interactive(Slider("cases", _("Cases"), 0, len(order), 1, 5, "{:.0f}"), view)


def moving_a_negative() -> Interactive:
    ten = ten_cases()

    def view(score: float) -> tuple[Panel, str]:
        cases = Evaluation(ten.y, np.where(ten.scores == STRAY, score, ten.scores))
        pairs = cases.counts(0).positives * cases.counts(0).negatives
        sentence = _(
            "Each ✓ is a pair in order, and a tie is ½: AUC = {won:g}/{pairs} = {auc:.3f}."
        )
        text = sentence.format(won=round(cases.auc * pairs, 1), pairs=pairs, auc=cases.auc)
        return cases.pairs_panel(), text

    return Interactive(Slider("score", _("One negative"), 0.41, 0.99, 0.02, STRAY), view)


PICTURES = {
    "histograms": lambda: cut_histograms(model()),
    "curve": curve,
    "ten-cases": staircase,
    "pairs": moving_a_negative,
    "tied": lambda: ratings().pairs_panel(),
    "landmarks": landmarks,
}
