"""The ROC, threshold, confusion and calibration labs, on someone's own two classes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from coursekit.authoring.charts import Chart, Plot, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Control, Settings, View
from coursekit.i18n import _
from engine.fitting.splits import evenly_spaced
from engine.losses import CLIP
from engine.metrics import Confusion
from engine.odds_ratios import odds
from lessons.confusion.lab import ConfusionLab, Story, prevalence_slider
from lessons.roc.lab import RocLab
from lessons.scoring_rules.forecasts import Forecaster, Forecasts
from lessons.scoring_rules.lab import CalibrationLab, forecast_sliders
from lessons.thresholds.lab import Curve, ThresholdLab, cost_sliders, curve_choice
from own_data.labs.cases import OwnCases, catches, model_choice
from own_data.report.wording import threshold_text

MOST_FORECASTS = 50_000
"""Each move of the confidence rescales every forecast, so more than this are sampled."""


class _OnOwnCases:
    """Each lab's control for the model keeps the key that it has in the course."""

    key = "model"

    def __init__(self, models: Sequence[OwnCases]) -> None:
        super().__init__()
        self.models = models

    def _chosen(self, settings: Settings) -> OwnCases:
        return self.models[int(settings.get(self.key, 0))]

    def _model_choice(self) -> Sequence[Control]:
        return model_choice(self.key, [cases.model for cases in self.models])


class OwnRocLab(_OnOwnCases, RocLab):
    def controls(self, settings: Settings) -> list[Control]:
        return [self._chosen(settings).threshold_slider(), *self._model_choice()]

    def _test(self, settings: Settings) -> OwnCases:
        return self._chosen(settings)

    def _flagging(self, counts: Confusion, threshold: float) -> str:
        return catches(counts)


class OwnThresholdLab(_OnOwnCases, ThresholdLab):
    def __init__(self, models: Sequence[OwnCases], cost_fp: float, cost_fn: float) -> None:
        super().__init__(models)
        self._opening_costs = {"cost_fp": cost_fp, "cost_fn": cost_fn}
        self._cheapest = lru_cache(maxsize=64)(self._find_cheapest)

    def controls(self, settings: Settings) -> list[Control]:
        """The threshold moves to each new recommendation."""
        return [
            self._chosen(settings).threshold_slider(self._recommended(settings)),
            *cost_sliders(**self._opening_costs),
            curve_choice(Curve.COST),
            *self._model_choice(),
        ]

    def _cases(self, settings: Settings) -> OwnCases:
        return self._chosen(settings)

    def _recommended(self, settings: Settings) -> float:
        costs = (settings.get(key, opening) for key, opening in self._opening_costs.items())
        return self._cheapest(self._chosen(settings), *costs)

    def _find_cheapest(self, cases: OwnCases, cost_fp: float, cost_fn: float) -> float:
        return (cases.validation or cases.ranking).cheapest(cost_fp, cost_fn)

    def _sentence(self, settings: Settings) -> str:
        cases, best = self._chosen(settings), self._recommended(settings)
        if cases.validation:
            advice = _("Recommended: {threshold}, chosen on the training rows.")
        else:
            advice = _("Recommended: {threshold}, the cheapest on these rows.")
        at = threshold_text(best)
        return f"{catches(cases.counts(settings['threshold']))} {advice.format(threshold=at)}"


class OwnConfusionLab(_OnOwnCases, ConfusionLab):
    """The threshold sets the sensitivity and the specificity. The prevalence can be imagined."""

    def __init__(self, models: Sequence[OwnCases]) -> None:
        super().__init__(models)
        self.people, self._prevalence = len(models[0].y), float(models[0].y.mean())

    def controls(self, settings: Settings) -> list[Control]:
        course = {control.key: control for control in super().controls(settings)}
        return [
            self._chosen(settings).threshold_slider(),
            prevalence_slider(self._prevalence, "{:.1%}"),
            course["beta"],
            course["show"],
            *self._model_choice(),
        ]

    def view(self, settings: Settings) -> View:
        counts = self._chosen(settings).counts(settings["threshold"])
        rates = {"sensitivity": counts.recall, "specificity": counts.specificity}
        return super().view({**settings, **rates})

    def _story(self, counts: Confusion, settings: Settings) -> Story:
        if settings["prevalence"] == self._prevalence:
            title = _("{c.positives} positives in {c.total} rows")
        else:
            title = _("If {c.positives} of {c.total} were positive")
        return Story(
            title.format(c=counts),
            _("Positives: ▲ caught, △ missed"),
            _("Flagged: ▲ positive, ○ negative"),
            catches(counts),
        )


class OwnCalibrationLab(_OnOwnCases, CalibrationLab):
    """The forecasts' histograms take the place of the plot of an imagined report."""

    key = "source"

    def __init__(self, models: Sequence[OwnCases]) -> None:
        super().__init__(models)
        self._sample = lru_cache(maxsize=2)(self._take_sample)
        self._histograms = lru_cache(maxsize=16)(self._make_histograms)

    def controls(self, settings: Settings) -> list[Control]:
        return [*forecast_sliders(confidence=1), *self._model_choice()]

    def view(self, settings: Settings) -> View:
        source, confidence = int(settings.get(self.key, 0)), settings["confidence"]
        audit = self._audit(source, confidence, int(settings["bins"]))
        rows: list[list[str | Inked]] = [
            [Inked(name, Ink.MUTED), f"{value:.3f}"] for name, value in audit.scores.items()
        ]
        sentence = self._forecast_sentence({**settings, self.key: source})
        if len(self.models[source].y) > MOST_FORECASTS:
            sampled = _("Drawn from {count} rows, evenly spaced by score.")
            sentence += " " + sampled.format(count=len(self._sample(source).y))
        return View(
            [[Plot(chart) for chart in self._histograms(source, confidence)], [Plot(audit.chart)]],
            [Table("lr", rows, fills_width=False)],
            sentence,
        )

    def _take_sample(self, source: int) -> Forecasts:
        cases = self.models[source]
        rows = evenly_spaced(cases.y, cases.scores, MOST_FORECASTS)
        return Forecasts(cases.y[rows], cases.scores[rows])

    def _forecasts(self, source: int, confidence: float) -> Forecasts:
        y, p = self._sample(source)
        if confidence == 1:  # A trip through log-odds could push a score over a bin's edge.
            return Forecasts(y, p)
        return Forecaster(y, np.log(odds(p.clip(CLIP, 1 - CLIP)))).forecasts(confidence)

    def _make_histograms(self, source: int, confidence: float) -> list[Chart]:
        y, p = self._forecasts(source, confidence)
        return replace(self.models[source], y=y, scores=p).histograms
