from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import Chart, Line, Panel, Plot
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.curves import roc_curve
from engine.metrics import apply_threshold, majority_baseline
from engine.multiclass import classification_report
from lessons._shared import samples
from lessons.roc.evaluation import Evaluation, logistic_log_odds, roc_axes

_ = translator(__file__)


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
    yield "baseline", majority_baseline(test.y)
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
        curve = Line(*roc_curve(scorer.y, scorer.scores), Ink.ACCENT)
        legend = [Inked(f"AUC {scorer.auc:g}", Ink.MUTED)]
        panel.append([Plot(Chart(title, *roc_axes(), [curve], legend, square=True))])
    return panel


def before_auc(plot: Plot) -> list[list[Plot]]:
    """The curve alone, for the steps that come before AUC and the diagonal of chance."""
    return [[replace(plot, chart=replace(plot.chart, layers=plot.chart.layers[2:], legend=()))]]


def curve() -> Interactive:
    test = model()
    (plain,) = before_auc(test.roc_plot(0.5))[0]

    def view(threshold: float) -> tuple[Panel, str]:
        counts = test.counts(threshold)
        point = replace(plain, marks=test.roc_plot(threshold).marks)
        sentence = _("◆ is at FPR {c.false_positive_rate:.3f}, TPR {c.recall:.3f}.")
        return [[point], test.histogram_plots(threshold)], sentence.format(c=counts)

    return Interactive(Slider("threshold", _("Threshold"), 0, 1, 0.05, default=0.5), view)


PICTURES = {
    "histograms": lambda: [model().histogram_plots(0.5)],
    "curve": curve,
    "ten-cases": lambda: before_auc(ten_cases().roc_plot(0.71)),
    "tied": lambda: [[Plot(ratings().roc_chart)]],
    "landmarks": landmarks,
}
