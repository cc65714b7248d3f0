from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

from coursekit.authoring.charts import (
    Plot,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import (
    Challenge,
    Choice,
    Control,
    Lab,
    Settings,
    Slider,
    View,
    shows,
)
from coursekit.i18n import translator
from engine.thresholds import break_even_threshold, threshold_for_recall
from lessons._shared.readout import flagging_sentence, matrix_table, metrics_table
from lessons._shared.samples import payments, ten_cases, tumours
from lessons._shared.sweep import GRID, Sweep

_ = translator(__file__)

NEARLY_CHEAPEST = 1.02


class Data(IntEnum):
    TUMOURS = 0
    FRAUD = 1
    INFLATED = 2
    TEN_CASES = 3


class Curve(IntEnum):
    METRICS = 0
    COST = 1
    PRECISION_RECALL = 2


def curve_choice(default: Curve) -> Choice:
    return Choice("curve", _("Curve"), (_("metrics"), _("cost"), _("precision-recall")), default)


def cost_sliders(cost_fp: float, cost_fn: float) -> list[Slider]:
    prices = (("cost_fp", _("Cost of FP"), cost_fp), ("cost_fn", _("Cost of FN"), cost_fn))
    return [
        Slider(key, label, min(cost, 1), max(cost, 20), min(cost, 1), cost, "{:g}")
        for key, label, cost in prices
    ]


class ThresholdLab(Lab):
    @cached_property
    def _samples(self) -> Sequence[Sweep]:
        """Made on first use: the lab on someone's own data never needs them."""
        return tumours(), payments(), payments(inflated=True), ten_cases()

    def controls(self, settings: Settings) -> list[Control]:
        data = (_("breast cancer"), _("fraud, calibrated"), _("fraud, inflated"), _("ten cases"))
        return [
            Slider("threshold", _("Threshold"), 0, 1, 0.01, default=0.5),
            curve_choice(Curve.METRICS),
            Choice("data", _("Data"), data),
            *cost_sliders(1, 1),
        ]

    def view(self, settings: Settings) -> View:
        cases, threshold = self._cases(settings), settings["threshold"]
        counts = cases.counts(threshold)
        if not shows(settings, "curve"):
            recall = Table("lr", [[Inked(_("Recall"), Ink.MUTED), f"{counts.recall:.3f}"]], False)
            tables = [matrix_table(counts, ("", "")), recall]
            return View(
                [cases.histogram_plots(threshold)], tables, flagging_sentence(counts, threshold)
            )
        cost_fp, cost_fn = prices_of(settings)
        bills = f"{counts.fp}×{cost_fp:g}", f"{counts.fn}×{cost_fn:g}"
        cost = cases.cost(threshold, cost_fp, cost_fn)
        return View(
            [cases.histogram_plots(threshold), [self._curve(settings)]],
            [matrix_table(counts, bills), metrics_table(counts, (_("Cost"), f"{cost:.10g}"))],
            self._sentence(settings),
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "catch-90",
                _("Catch at least 90% of the cancers, with as few false alarms as you can."),
                _(
                    "Six more cancers caught than at 0.50, for five more false alarms. Catching "
                    "the last six would take sixty more."
                ),
                self._catches_most_cheaply,
                {"threshold": 0.35},
                needs=("threshold",),
                hints=(
                    _(
                        "Lower the threshold one step at a time, and stop as soon as TP "
                        "reaches 58 of the 64."
                    ),
                ),
            ),
            Challenge(
                "break-even",
                _(
                    "On calibrated fraud, set costs that break even at 0.20. Put the threshold "
                    "there and look at the cost curve."
                ),
                _(
                    "A miss costs four false alarms. With calibrated scores, the formula comes "
                    "within 2% of the lowest cost, with no search."
                ),
                lambda s: (
                    (s["data"], s["curve"]) == (Data.FRAUD, Curve.COST)
                    and s["threshold"] == break_even_threshold(*prices_of(s)) == 0.2
                ),
                {"data": Data.FRAUD, "curve": Curve.COST, "cost_fn": 4, "threshold": 0.2},
                needs=("data", "cost_fp", "cost_fn", "curve"),
                hints=(
                    _(
                        "Break-even is cost of FP / (cost of FP + cost of FN). With FP at 1, "
                        "what makes that 0.20?"
                    ),
                ),
            ),
            Challenge(
                "inflated",
                _(
                    "Inflated fraud overstates every risk. With a miss costing four false "
                    "alarms, get within 2% of its lowest cost."
                ),
                _(
                    "Far above 0.20, yet just as cheap: the ranking is the same. The formula "
                    "needs calibrated scores; a search does not."
                ),
                self._tames_inflated_scores,
                {"data": Data.INFLATED, "cost_fn": 4, "threshold": 0.69},
                needs=("data",),
                hints=(
                    _(
                        "Keep the costs at 1 and 4. Ignore ▴, and take the threshold to the "
                        "bottom of the cost curve."
                    ),
                ),
            ),
        ]

    def _cases(self, settings: Settings) -> Sweep:
        return self._samples[int(settings.get("data", 0))]

    def _sentence(self, settings: Settings) -> str:
        cost, least = self._cost_and_least(settings)
        if cost == least:
            verdict = _("The errors cost {cost:g}, the least within reach.")
        else:
            verdict = _("The errors cost {cost:g}; another threshold gets down to {least:g}.")
        threshold = settings["threshold"]
        flagging = flagging_sentence(self._cases(settings).counts(threshold), threshold)
        return f"{flagging} {verdict.format(cost=cost, least=least)}"

    def _curve(self, settings: Settings) -> Plot:
        cases, threshold = self._cases(settings), settings["threshold"]
        if settings["curve"] == Curve.METRICS:
            return cases.metrics_plot(threshold)
        if settings["curve"] == Curve.COST:
            return cases.cost_plot(threshold, *prices_of(settings))
        return cases.precision_recall_plot(threshold)

    def _cost_and_least(self, settings: Settings) -> tuple[float, float]:
        cases, prices = self._cases(settings), prices_of(settings)
        return cases.cost(settings["threshold"], *prices), float(cases.costs(GRID, *prices).min())

    def _catches_most_cheaply(self, settings: Settings) -> bool:
        if settings["data"] != Data.TUMOURS:
            return False
        cases = self._samples[Data.TUMOURS]
        best = cases.counts(threshold_for_recall(cases.y, cases.scores, 0.9))
        here = cases.counts(settings["threshold"])
        return here.recall >= 0.9 and here.fp == best.fp

    def _tames_inflated_scores(self, settings: Settings) -> bool:
        if settings["data"] != Data.INFLATED or settings["cost_fn"] != 4 * settings["cost_fp"]:
            return False
        cost, least = self._cost_and_least(settings)
        return cost <= NEARLY_CHEAPEST * least


def prices_of(settings: Settings) -> tuple[float, float]:
    return settings["cost_fp"], settings["cost_fn"]


LAB = ThresholdLab
