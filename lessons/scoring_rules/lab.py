from functools import cache, lru_cache

from coursekit.authoring.charts import (
    Chart,
    Marker,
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
from engine.calibration import brier_decomposition
from engine.losses import log_loss
from engine.metrics import accuracy, apply_threshold, majority_baseline
from lessons.scoring_rules.forecasts import Forecasts, logistic, naive_bayes, simulated
from lessons.scoring_rules.rules import ABSOLUTE, BRIER, LOG, ZERO_ONE

_ = translator(__file__)

RULES = (BRIER, LOG, ZERO_ONE, ABSOLUTE)
FORECASTERS = (simulated, naive_bayes, logistic)
CONFIDENCES = [tenths / 10 for tenths in range(1, 31)]
ROUNDING = 1e-12


def extra_cost(settings: Settings) -> float:
    """What the report costs beyond the honest one."""
    rule, q = RULES[int(settings["rule"])], settings["q"]
    extra = rule.cost(q, settings["p"]) - rule.cost(q, q)
    return extra if abs(extra) > ROUNDING else 0


class Audit:
    """One forecaster at one confidence: its reliability diagram and its scores."""

    def __init__(self, forecasts: Forecasts, bins: int) -> None:
        self.chart = forecasts.diagram(_("Reliability"), bins)
        calibration, refinement = brier_decomposition(*forecasts, bins)
        self.scores = {
            _("Calibration"): calibration,
            _("Refinement"): refinement,
            _("Log loss"): log_loss(*forecasts),
            _("Accuracy"): accuracy(forecasts.y, apply_threshold(forecasts.p, 0.5)),
            _("Baseline"): majority_baseline(forecasts.y),
        }


def loss_chart(rule: int, q: float) -> Chart:
    return RULES[rule].chart(_("Expected loss"), q, show_report=True)


def forecast_sliders(confidence: float) -> list[Slider]:
    low, high = CONFIDENCES[0], CONFIDENCES[-1]
    return [
        Slider("confidence", _("Confidence"), low, high, 0.1, confidence, "×{:.1f}"),
        Slider("bins", _("Bins"), 2, 20, 1, default=10, template="{:.0f}"),
    ]


class CalibrationLab(Lab):
    def __init__(self) -> None:
        self._audit = lru_cache(maxsize=16)(self._make_audit)
        self.best_confidence = cache(self._find_best_confidence)
        self._loss_chart = lru_cache(maxsize=16)(loss_chart)

    def controls(self, settings: Settings) -> list[Control]:
        rules = (_("Brier"), _("log loss"), _("0-1 loss"), _("absolute error"))
        sources = (_("simulated rain"), _("tumours, n. Bayes"), _("tumours, logistic"))
        return [
            Slider("p", _("Report p"), 0.01, 0.99, 0.01, default=0.9),
            Slider("q", _("Truth q"), 0.01, 0.99, 0.01, default=0.7),
            Choice("rule", _("Rule"), rules),
            Choice("source", _("Forecasts"), sources),
            *forecast_sliders(confidence=2),
        ]

    def view(self, settings: Settings) -> View:
        q, p, position = settings["q"], settings["p"], int(settings["rule"])
        rule = RULES[position]
        marks = rule.truth(q), Marker(p, rule.cost(q, p))
        left = [Plot(self._loss_chart(position, q), marks, x_control="p")]
        costs: list[list[str | Inked]] = [
            [Inked(_("◆ you"), Ink.ACCENT), f"{rule.cost(q, p):.3f}"],
            [Inked(_("○ truth"), Ink.CLASS_0), f"{rule.cost(q, q):.3f}"],
            [Inked(_("Extra"), Ink.MUTED), f"{extra_cost(settings):+.3f}"],
        ]
        if not shows(settings, "source"):
            return View([left], [Table("lr", costs, fills_width=False)], _report_sentence(settings))
        audit = self._audit(int(settings["source"]), settings["confidence"], int(settings["bins"]))
        costs += [["", ""]] * 2
        rows = [
            [*cost, "", Inked(name, Ink.MUTED), f"{value:.3f}"]
            for cost, (name, value) in zip(costs, audit.scores.items(), strict=True)
        ]
        return View(
            [left, [Plot(audit.chart)]],
            [Table("lrrlr", rows, fills_width=False)],
            f"{_report_sentence(settings)} {self._forecast_sentence(settings)}",
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "cheat",
                _("With q below 0.50, find a rule and a report that cost less than the truth."),
                _("Only an improper rule allows it. The other three cannot be cheated, at any q."),
                lambda settings: settings["q"] < 0.5 and extra_cost(settings) < 0,
                {"rule": RULES.index(ABSOLUTE), "q": 0.3, "p": 0.1},
                needs=("p", "q", "rule"),
                hints=(
                    _(
                        "Lower q below 0.50. Then try each rule, and look for a curve that "
                        "dips lower than ○."
                    ),
                    _("One rule is a slanted straight line. Move p towards its low end."),
                ),
            ),
            Challenge(
                "near-miss",
                _("Under log loss, report within 0.10 of the truth, yet pay 0.15 or more extra."),
                _("Near 0 or 1 a small gap is a large ratio. Brier's extra is 0.01 at most."),
                lambda s: (
                    RULES[int(s["rule"])] is LOG
                    and abs(s["p"] - s["q"]) <= 0.1 + ROUNDING
                    and extra_cost(s) >= 0.15
                ),
                {"rule": RULES.index(LOG), "q": 0.89, "p": 0.99},
                needs=("p",),
                hints=(
                    _("Log loss is steep near 0 and 1. Put p at one end, and q 0.10 away from it."),
                ),
            ),
            Challenge(
                "repair",
                _("Choose the naive Bayes forecasts of tumours. Get their log loss below 0.12."),
                _("Same labels, more modesty. Ignore the zigzag: each × has too few tumours."),
                lambda s: (
                    FORECASTERS[int(s["source"])] is naive_bayes
                    and log_loss(*naive_bayes().forecasts(s["confidence"])) < 0.12
                ),
                {"source": FORECASTERS.index(naive_bayes), "confidence": 0.2},
                needs=("source", "confidence", "bins"),
                hints=(
                    _(
                        "This model is too sure of itself. A confidence below ×1 pulls its "
                        "forecasts towards 0.5."
                    ),
                ),
            ),
        ]

    def _forecasts(self, source: int, confidence: float) -> Forecasts:
        return FORECASTERS[source]().forecasts(confidence)

    def _make_audit(self, source: int, confidence: float, bins: int) -> Audit:
        return Audit(self._forecasts(source, confidence), bins)

    def _find_best_confidence(self, source: int) -> float:
        """Among equals, the one that changes the forecasts least."""
        return min(CONFIDENCES, key=lambda c: (log_loss(*self._forecasts(source, c)), abs(c - 1)))

    def _forecast_sentence(self, settings: Settings) -> str:
        best = self.best_confidence(int(settings["source"]))
        if settings["confidence"] > best:
            return _("Right plot: overconfident; milder forecasts would lower the log loss.")
        if settings["confidence"] < best:
            return _("Right plot: underconfident; bolder forecasts would lower the log loss.")
        return _("Right plot: no other confidence gives a lower log loss.")


def _report_sentence(settings: Settings) -> str:
    extra = extra_cost(settings)
    if settings["p"] == settings["q"]:
        return _("You report the truth.")
    if extra == 0:
        return _("Your report is false, yet it costs no extra.")
    if extra < 0:
        return _("Lying saves {saving:.2g}, so the rule is improper.").format(saving=-extra)
    return _("Your report costs {extra:.3g} more than the truth.").format(extra=extra)


LAB = CalibrationLab
