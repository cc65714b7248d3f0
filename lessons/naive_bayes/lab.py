from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from coursekit.authoring.charts import (
    Chart,
    Figure,
    Marker,
    Plot,
    Rule,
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
from lessons.naive_bayes.fitted import IRIS, PROBE, Fitted, Point

_ = translator(__file__)

CLOUDS, CROSSED = "two-features", "crossed"
# Away from the means, where the probe's rule would hide the glyph on a bell's peak.
FIRST_PROBES: dict[str, Point] = {
    CLOUDS: PROBE,
    IRIS: (6.3, 4.8),
    "rings": (0.6, -0.6),
    CROSSED: (1, 1),
}
WITHIN_A_CELL = 0.4


def _probe(settings: Settings) -> Point:
    return settings["x1"], settings["x2"]


def _number(value: float) -> str:
    return f"{value:.3f}" if value >= 0.001 else f"{value:.0e}"


def _without_legend(chart: Chart) -> Chart:
    return replace(chart, legend=())


class GaussianLab(Lab):
    def __init__(self) -> None:
        self._fit = cache(Fitted)
        self._without_legend = cache(_without_legend)

    def controls(self, settings: Settings) -> list[Control]:
        fitted = self._fitted(settings)
        sliders = [
            Slider(key, f"◆ {axis.label}", axis.low, axis.high, 0.1, start, template="{:.1f}")
            for key, axis, start in zip(
                ("x1", "x2"), fitted.axes, FIRST_PROBES[fitted.name], strict=True
            )
        ]
        names = (_("two clouds"), _("iris flowers"), _("rings"), _("crossed"))
        return [*sliders, Choice("data", _("Data"), names)]

    def view(self, settings: Settings) -> View:
        fitted, probe = self._fitted(settings), _probe(settings)
        bells = [
            Plot(chart, (Rule(settings[key]),), x_control=key)
            for chart, key in zip(fitted.bell_charts, ("x1", "x2"), strict=True)
        ]
        posterior = fitted.posterior(probe)
        winner = int(posterior.argmax())
        sentence = _(
            "The probe ◆ goes to class {winner} with probability {probability:.3f}. The model's "
            "test accuracy is {accuracy:.3f}, against {baseline:.3f} for the baseline."
        ).format(
            winner=fitted.legend[winner].text,
            probability=posterior[winner],
            accuracy=fitted.accuracy,
            baseline=fitted.baseline,
        )
        panel: list[Sequence[Figure]] = [self._map(fitted, probe)]
        if shows(settings, "bells"):
            panel.append(bells)
        return View(panel, [_arithmetic(fitted, probe)], sentence)

    def challenges(self) -> list[Challenge]:
        def confidence(settings: Settings, name: str) -> float | None:
            fitted = self._fitted(settings)
            return fitted.posterior(_probe(settings)).max() if fitted.name == name else None

        def is_unsure(settings: Settings, name: str) -> bool:
            return (confidence(settings, name) or 1) < 0.55

        def is_sure_of_nothing(settings: Settings) -> bool:
            densities = self._fitted(settings).densities(_probe(settings))
            return (confidence(settings, IRIS) or 0) > 0.99 and densities.prod(axis=1).max() < 1e-3

        def is_on_a_missed_arm(settings: Settings) -> bool:
            fitted, probe = self._fitted(settings), _probe(settings)
            triangles = fitted.data.X_test[fitted.data.y_test == 1]
            is_on_one = np.linalg.norm(triangles - probe, axis=1).min() < WITHIN_A_CELL
            return fitted.name == CROSSED and is_on_one and fitted.posterior(probe)[0] > 0.5

        return [
            Challenge(
                "boundary",
                _("In the two clouds, put the probe where neither class reaches 0.55."),
                _("You are on or beside the decision boundary, where the two scores are equal."),
                lambda settings: is_unsure(settings, CLOUDS),
                {"x2": 0},
                needs=("x2", "x1"),
                hints=(
                    _(
                        "The two classes tie on the dotted line. Move ◆ onto it, and watch "
                        "the last column."
                    ),
                ),
            ),
            Challenge(
                "far-away",
                _("In the iris data, find a spot far from every flower that still gets over 0.99."),
                _("Every score is tiny, but the shares sum to 1. Sure does not mean familiar."),
                is_sure_of_nothing,
                {"data": 1, "x1": 4, "x2": 6.5},
                needs=("data", "bells"),
                hints=(_("Set Data to the irises, and try the empty corners of the map."),),
            ),
            Challenge(
                "naive",
                _(
                    "Find the data where your eye sees two classes but the model only guesses. "
                    "Put the probe on a ▲ that it calls ○."
                ),
                _("These classes differ only in correlation, which independence assumes away."),
                is_on_a_missed_arm,
                {"data": 3, "x1": -1, "x2": -1},
                needs=("data",),
                hints=(
                    _("Look for the data in which the two classes have nearly the same bells."),
                    _("In the crossed data, follow the arm of ▲ down to the left."),
                ),
            ),
        ]

    def _map(self, fitted: Fitted, probe: Point) -> list[Figure]:
        plot = Plot(fitted.map_chart, (Marker(*probe),), "x1", "x2")
        if fitted.name != IRIS:
            return [plot]
        # Three species' names do not fit beside the title, so they get a row of their own.
        names = Table("lll", [fitted.legend], fills_width=False)
        return [replace(plot, chart=self._without_legend(plot.chart)), names]

    def _fitted(self, settings: Settings) -> Fitted:
        return self._fit(list(FIRST_PROBES)[int(settings.get("data", 0))])


def _arithmetic(fitted: Fitted, probe: Point) -> Table:
    densities, posterior = fitted.densities(probe), fitted.posterior(probe)
    heading = ["k", "P(k)", "×p(x₁)", "×p(x₂)", _("= score"), "P(k|x)"]
    rows: list[list[str | Inked]] = [[Inked(text, Ink.MUTED) for text in heading]]
    for k, prior in enumerate(fitted.model.priors_):
        factors = [prior, *densities[k], prior * densities[k].prod()]
        ink = Ink.ACCENT if k == posterior.argmax() else Ink.TEXT
        rows.append([fitted.key(k), *map(_number, factors), Inked(f"{posterior[k]:.3f}", ink)])
    return Table("lrrrrr", rows)


LAB = GaussianLab
