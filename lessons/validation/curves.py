"""Loss against λ, for the lesson and the lab."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Plot
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Slider
from coursekit.i18n import translator
from engine.arrays import Floats
from lessons.validation.study import LAMBDAS

_ = translator(__file__)

_TOP = 1.5
_POWERS = np.log10(LAMBDAS)


class LambdaSlider(Slider):
    """Its value is a position in `LAMBDAS`."""

    def shown(self, value: float) -> str:
        return f"{LAMBDAS[int(value)]:g}"


def lambda_slider(default: float) -> Slider:
    return LambdaSlider("lambda", _("Penalty λ"), 0, len(LAMBDAS) - 1, 1, LAMBDAS.index(default))


class Losses(NamedTuple):
    name: str
    values: Floats
    ink: Ink
    glyph: str


def on_training(values: Floats) -> Losses:
    return Losses(_("training"), values, Ink.CLASS_0, "○")


def on_folds(values: Floats) -> Losses:
    return Losses(_("cross-validation"), values, Ink.ACCENT, "◆")


def on_new(values: Floats) -> Losses:
    return Losses(_("new patients"), values, Ink.CLASS_1, "▲")


def loss_chart(x: Floats, axis: Axis, curves: Sequence[Losses]) -> Chart:
    lines = [Line(x, curve.values, curve.ink) for curve in curves]
    legend = [Inked(f"{curve.glyph} {curve.name}", curve.ink) for curve in curves]
    return Chart(_("Log loss"), axis, Axis(0, _TOP, (0, 0.5, 1, _TOP)), lines, legend)


def loss_marks(x: Floats, position: int, curves: Sequence[Losses]) -> tuple[Marker, ...]:
    """A loss that is off the chart is an arrow at its top."""
    losses = [(curve, curve.values[position]) for curve in curves]
    return tuple(
        Marker(x[position], min(loss, _TOP), curve.glyph if loss <= _TOP else "↑", curve.ink)
        for curve, loss in losses
    )


def lambda_chart(curves: Sequence[Losses]) -> Chart:
    axis = Axis(-2, 3, tuple(range(-2, 4)), "log₁₀ λ", least_step=1)
    return loss_chart(_POWERS, axis, curves)


def lambda_plot(chart: Chart, position: float, curves: Sequence[Losses]) -> Plot:
    return Plot(chart, loss_marks(_POWERS, int(position), curves))
