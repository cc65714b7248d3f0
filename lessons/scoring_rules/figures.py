from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from coursekit.authoring.charts import (
    Axis,
    Chart,
    Line,
    Marker,
    Panel,
    Plot,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.i18n import translator
from engine.calibration import brier_decomposition, reliability_curve
from engine.losses import log_loss
from engine.metrics import apply_threshold
from engine.scoring_rules import entropy, kl_divergence
from lessons.scoring_rules.forecasts import Forecasts, base_rate, naive_bayes, simulated
from lessons.scoring_rules.rules import ABSOLUTE, BRIER, LOG, REPORTS, ZERO_ONE, ScoringRule

_ = translator(__file__)

Q = 0.7
BINS = 10
ANA = Forecasts.tally((0.1, 50, 10), (0.5, 20, 10), (0.9, 30, 21))
BEN = Forecasts(ANA.y, np.full(len(ANA.y), ANA.y.mean()))
ANA_CORRECTED = Forecasts.tally((0.2, 50, 10), (0.5, 20, 10), (0.7, 30, 21))
MANY_DAYS = 100_000
RECORDS = (50, 200, 1000, 5000, 20_000)
SHAPES = {"A": 0.35, "B": 1, "C": 3}
SURE = 0.999
TEMPERED = 0.2


def values() -> Iterator[tuple[str, float]]:
    for percent in (50, 51, 60, 70, 90, 99, 100):
        rules = {"brier": BRIER, "log": LOG, "zero_one": ZERO_ONE, "absolute": ABSOLUTE}
        for name, rule in rules.items():
            yield f"{name}{percent}", rule.cost(Q, percent / 100)
        yield f"kl{percent}", float(kl_divergence(Q, percent / 100))
    for percent in (70, 90):
        yield f"rain{percent}", log_loss([1], [percent / 100])
        yield f"dry{percent}", log_loss([0], [percent / 100])
    yield "entropy", float(entropy(Q))
    yield "entropy_coin", float(entropy(0.5))
    yield "kl_bold", float(kl_divergence(0.5, 0.99))
    yield "kl_timid", float(kl_divergence(0.99, 0.5))

    yield "base_rate", float(ANA.y.mean())
    for group, frequency in enumerate(reliability_curve(*ANA, BINS)[1]):
        yield f"frequency{group}", frequency
        yield f"impurity{group}", BRIER.cost(frequency, frequency)
    for name, forecasts in {"ana": ANA, "ben": BEN, "corrected": ANA_CORRECTED}.items():
        calibration, refinement = brier_decomposition(*forecasts, BINS)
        yield f"{name}_calibration", calibration
        yield f"{name}_refinement", refinement
        yield f"{name}_brier", calibration + refinement

    yield "tumours", len(naive_bayes().y)
    yield "baseline_p", base_rate().p[0]
    for name, (y, p) in {
        "raw": naive_bayes().forecasts(),
        "tempered": naive_bayes().forecasts(TEMPERED),
        "baseline": base_rate(),
    }.items():
        is_wrong, is_sure = apply_threshold(p, 0.5) != y, np.maximum(p, 1 - p) > SURE
        yield f"{name}_errors", int(is_wrong.sum())
        yield f"{name}_sure", int(is_sure.sum())
        yield f"{name}_sure_errors", int((is_wrong & is_sure).sum())
        yield f"{name}_loss", log_loss(y, p)


def reporting(rule: ScoringRule, title: str, y: Axis | None = None) -> Interactive:
    chart = rule.chart(title, Q, show_report=True)
    chart = replace(chart, y=y or chart.y)

    def view(p: float) -> tuple[Panel, str]:
        plot = Plot(chart, (rule.truth(Q), Marker(p, rule.cost(Q, p))), x_control="p")
        sentence = _("Your report costs {yours:.3f} on average. The truth costs {least:.3f}.")
        return [[plot]], sentence.format(yours=rule.cost(Q, p), least=rule.cost(Q, Q))

    return Interactive(Slider("p", _("Report p"), 0, 1, 0.05, default=0.9), view)


def entropy_curve() -> Interactive:
    line = Line(REPORTS, entropy(REPORTS), Ink.TEXT)
    chart = Chart(_("Entropy H(q)"), Axis.unit(_("truth q")), Axis(0, 0.8, (0, 0.4, 0.8)), [line])

    def view(q: float) -> tuple[Panel, str]:
        floor = float(entropy(q))
        plot = Plot(chart, (Marker(q, floor, "○", Ink.CLASS_0),), x_control="q")
        return [[plot]], _("Even the truth costs {floor:z.3f} on average.").format(floor=floor)

    return Interactive(Slider("q", _("Truth q"), 0, 1, 0.05, default=Q), view)


def floor_and_extra() -> Interactive:
    chart, floor = LOG.chart(_("Expected log loss"), Q, show_report=True), float(entropy(Q))
    chart = replace(chart, layers=[Line([0, 1], [floor, floor], Ink.CLASS_0), *chart.layers])
    labels = Marker(0.03, 0.25, _("entropy"), Ink.CLASS_0), Marker(0.03, 1.1, "KL")

    def view(p: float) -> tuple[Panel, str]:
        cost, extra = LOG.cost(Q, p), float(kl_divergence(Q, p))
        plot = Plot(chart, (LOG.truth(Q), *labels, Marker(p, cost)), x_control="p")
        sentence = _("Expected log loss {cost:.3f} = entropy {floor:.3f} + KL {extra:z.3f}.")
        return [[plot]], sentence.format(cost=cost, floor=floor, extra=extra)

    return Interactive(Slider("p", _("Report p"), 0.1, 0.95, 0.05, default=0.9), view)


def growing_record() -> Interactive:
    def view(position: float) -> tuple[Panel, str]:
        days = RECORDS[int(position)]
        forecasts = simulated(days).forecasts()
        said, seen, _counts = reliability_curve(*forecasts, BINS)
        chart = forecasts.diagram(_("{days} days").format(days=days), BINS)
        sentence = _("The furthest point is {gap:.2f} above or below the diagonal.")
        return [[Plot(chart)]], sentence.format(gap=np.abs(said - seen).max())

    return Interactive(Choice("days", _("Days"), tuple(map(str, RECORDS))), view)


def diagrams(forecasts: dict[str, Forecasts]) -> Panel:
    charts = (each.diagram(title, BINS) for title, each in forecasts.items())
    return [[Plot(replace(chart, legend=(), square=True))] for chart in charts]


def ana_and_her_points() -> Panel:
    said, seen, _days = reliability_curve(*ANA, BINS)
    heading = [Inked(text, Ink.MUTED) for text in (_("said"), _("seen"))]
    rows = [[f"{p:.1f}", f"{share:.1f}"] for p, share in zip(said, seen, strict=True)]
    table = Table("rr", [heading, *rows], fills_width=False)
    return [[Plot(ANA.diagram(_("Ana's 100 days"), BINS))], [table]]


PICTURES = {
    # Closer in than the lab draws it, so that the lowest point stands out.
    "brier": lambda: reporting(BRIER, _("Expected Brier loss"), Axis(0.19, 0.7, (0.2, 0.7))),
    "absolute": lambda: reporting(ABSOLUTE, _("Expected absolute error")),
    "zero-one": lambda: reporting(ZERO_ONE, _("Expected 0-1 loss")),
    "entropy": entropy_curve,
    "floor": floor_and_extra,
    "ana": ana_and_her_points,
    "shapes": lambda: diagrams(
        {name: simulated(MANY_DAYS).forecasts(confidence) for name, confidence in SHAPES.items()}
    ),
    "noise": growing_record,
}
