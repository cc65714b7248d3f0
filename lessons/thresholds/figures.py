import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import (
    Axis,
    Chart,
    Marker,
    Panel,
    Plot,
    Points,
    Rule,
)
from coursekit.authoring.ink import CLASS_GLYPHS, CLASS_INKS, class_keys
from coursekit.authoring.labs import Interactive
from coursekit.i18n import translator
from engine.curves import candidates
from engine.metrics import Confusion, apply_threshold
from engine.thresholds import (
    best_threshold,
    break_even_threshold,
    threshold_for_capacity,
    threshold_for_recall,
)
from lessons._shared.readout import by_threshold, cut_histograms, errors_sentence
from lessons._shared.samples import ten_cases, tumours
from lessons._shared.sweep import Sweep

_ = translator(__file__)

CLINIC_COSTS = 1, 4
OFFER_COSTS = 3, 1
TARGET_RECALL = 0.9
CAPACITY = 40
HALVINGS = 200


def measures(prefix: str, counts: Confusion) -> Iterator[tuple[str, float]]:
    for name in (*Confusion._fields, "flagged", "precision", "recall", "f1"):
        yield f"{prefix}_{name}", getattr(counts, name)


def cost_on_each_half(cases: Sweep) -> tuple[float, float]:
    """Mean cost per 100 cases on a random half that picks the threshold, and on the other half."""
    random, costs = np.random.RandomState(0), []
    for _halving in range(HALVINGS):
        rows = np.array_split(random.permutation(len(cases.y)), 2)
        halves = [Sweep(cases.y[half], cases.scores[half]) for half in rows]
        threshold = best_threshold(halves[0].y, halves[0].scores, *CLINIC_COSTS)
        costs.append([100 * half.cost(threshold, *CLINIC_COSTS) / len(half.y) for half in halves])
    chosen, fresh = np.mean(costs, axis=0)
    return chosen, fresh


def ten_case_values() -> Iterator[tuple[str, float]]:
    ten = ten_cases()
    for name, threshold in {"low": 0.3, "mid": 0.5, "high": 0.7}.items():
        yield from measures(name, ten.counts(threshold))
        decisions = apply_threshold(ten.scores, threshold).tolist()
        yield from ((f"{name}{position}", decision) for position, decision in enumerate(decisions))
    for position, threshold in enumerate(candidates(ten.scores)):
        yield f"fp{position}", ten.counts(threshold).fp
        yield f"fn{position}", ten.counts(threshold).fn
        yield f"cost{position}", ten.cost(threshold, *OFFER_COSTS)


def values() -> Iterator[tuple[str, float]]:
    yield from ten_case_values()
    cases = tumours()
    for name, threshold in {
        "half": 0.5,
        "even": break_even_threshold(*CLINIC_COSTS),
        "best": best_threshold(cases.y, cases.scores, *CLINIC_COSTS),
        "target": threshold_for_recall(cases.y, cases.scores, TARGET_RECALL),
        "capacity": threshold_for_capacity(cases.scores, CAPACITY),
    }.items():
        # Rounded up, the printed figure would no longer flag the score that it comes from.
        yield name, math.floor(threshold * 10_000) / 10_000
        yield f"{name}_cost", cases.cost(threshold, *CLINIC_COSTS)
        yield from measures(name, cases.counts(threshold))
    everyone = cases.counts(0)
    yield "rows", everyone.total
    yield "benign", everyone.negatives
    yield "malignant", everyone.positives
    yield "prevalence", everyone.prevalence
    yield "checked", break_even_threshold(5 - 0, 45 - 5)
    yield "halvings", HALVINGS
    yield from zip(("cost_chosen", "cost_fresh"), cost_on_each_half(cases), strict=True)


def ten_on_a_line() -> Interactive:
    ten = ten_cases()
    layers = [
        Points(ten.scores[ten.y == k], ten.y[ten.y == k], CLASS_INKS[k], CLASS_GLYPHS[k])
        for k in (0, 1)
    ]
    legend = class_keys(*ten.class_names())
    chart = Chart("", Axis.unit(_("score")), Axis(-0.5, 1.8, (0, 1), least_step=1), layers, legend)

    def view(threshold: float) -> tuple[Panel, str]:
        rule = Rule(threshold, _("predict 0 "), _(" predict 1"))
        plot = Plot(chart, (rule,), x_control="threshold")
        return [[plot]], errors_sentence(ten.counts(threshold))

    return by_threshold(view)


def trading(plot_of: Callable[[Sweep, float], Plot]) -> Interactive:
    cases = tumours()

    def view(threshold: float) -> tuple[Panel, str]:
        sentence = _("Precision {c.precision:.2f}, recall {c.recall:.2f}, F1 {c.f1:.2f}.")
        return [[plot_of(cases, threshold)]], sentence.format(c=cases.counts(threshold))

    return by_threshold(view)


def cost_valley() -> Interactive:
    """Without the break-even point, which a later step introduces."""
    cases = tumours()
    chart = cases.cost_plot(0.5, *CLINIC_COSTS).chart
    chart = replace(chart, layers=chart.layers[:1], legend=())

    def view(threshold: float) -> tuple[Panel, str]:
        cost = cases.cost(threshold, *CLINIC_COSTS)
        marker = Marker(threshold, cost, "◆" if cost <= chart.y.high else "↑")
        sentence = _("{0} × {c.fp} FP + {1} × {c.fn} FN = {cost:.0f}.")
        plot = Plot(chart, (marker,), x_control="threshold")
        return [[plot]], sentence.format(*CLINIC_COSTS, c=cases.counts(threshold), cost=cost)

    return by_threshold(view)


PICTURES = {
    "ten-cases": ten_on_a_line,
    "histograms": lambda: cut_histograms(tumours()),
    "metrics": lambda: trading(Sweep.metrics_plot),
    "precision-recall": lambda: trading(Sweep.precision_recall_plot),
    "cost": cost_valley,
}
