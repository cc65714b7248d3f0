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
)
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.logistic import sigmoid
from engine.losses import log_loss
from lessons._shared.emails import emails
from lessons.losses.prices import Loss, losses

_ = translator(__file__)

RAINED = (1, 0, 1, 0, 0)
FORECASTS = {
    "ana": (0.9, 0.2, 0.8, 0.1, 0.6),
    "ben": (0.6, 0.4, 0.6, 0.4, 0.7),
    "cleo": (0.99, 0.01, 0.99, 0.01, 0.99),
}
GIVEN_TO_THE_TRUTH = {
    "9": 0.9,
    "7": 0.7,
    "5": 0.5,
    "2": 0.2,
    "tenth": 0.1,
    "hundredth": 0.01,
    "thousandth": 0.001,
    "millionth": 1e-6,
    "0": 0,
}
ONE_WET_DAY_IN_TEN = (1, *[0] * 9)
SOFTNESS = 5
"""How many points of capital letters it takes the spam filter's probability to turn."""


def values() -> Iterator[tuple[str, float]]:
    for key, loss in losses().items():
        for name, p in FORECASTS.items():
            yield f"{name}_{key}", loss.mean(RAINED, p)
        for name, q in GIVEN_TO_THE_TRUTH.items():
            yield f"{key}_{name}", loss.of(1, q)
        yield f"{key}_desert", loss.mean(ONE_WET_DAY_IN_TEN, [0.1] * 10)
    for day, (label, forecast) in enumerate(zip(RAINED, FORECASTS["ana"], strict=True)):
        yield f"ana_brier_{day}", losses()["brier"].of(label, forecast)
    yield "cleo_friday_share", log_loss([0], [0.99]) / (5 * log_loss(RAINED, FORECASTS["cleo"]))
    yield "two_days", log_loss([1, 0], [0.9, 0.9])
    yield "two_days_total", 2 * log_loss([1, 0], [0.9, 0.9])
    yield "log_forty", log_loss([1] * 40, [0.9] * 39 + [0])


def both_outcomes(loss: Loss, start: float) -> Interactive:
    charts = {label: loss.chart(label) for label in (1, 0)}

    def view(p: float) -> tuple[Panel, str]:
        panel = [[Plot(charts[y], (loss.marker(y, p),), x_control="p")] for y in charts]
        sentence = _("Saying {p:.2f} costs {wet:.3g} if it rains, and {dry:.3g} if it stays dry.")
        return panel, sentence.format(p=p, wet=loss.of(1, p), dry=loss.of(0, p))

    return Interactive(Slider("p", _("p of rain"), 0.01, 0.99, 0.01, start), view)


def training_landscapes() -> Interactive:
    """The losses of a one-feature spam filter, as the centre of its S-shaped curve moves."""
    capitals, is_spam = emails().X_train[:, 0], emails().y_train
    centres, x = np.linspace(0, 40, 201), Axis(0, 40, (0, 20, 40), _("dial"))
    tops = {losses()["zero_one"]: 0.6, losses()["log"]: 2}

    def mean(loss: Loss, centre: float) -> float:
        return loss.mean(is_spam, sigmoid((capitals - centre) / SOFTNESS))

    charts = {}
    for loss, top in tops.items():
        curve = Line(centres, [mean(loss, centre) for centre in centres], Ink.TEXT)
        charts[loss] = Chart(loss.name, x, Axis(0, top, (0, top / 2, top)), [curve])

    def view(dial: float) -> tuple[Panel, str]:
        means = [mean(loss, dial) for loss in charts]
        panel = [
            [Plot(chart, (Marker(dial, height),), x_control="dial")]
            for chart, height in zip(charts.values(), means, strict=True)
        ]
        return panel, _("The 0-1 loss is {0:.2f}, and the log loss {1:.3f}.").format(*means)

    return Interactive(Slider("dial", _("Dial"), 0, 40, 0.5, 34, "{:.1f}"), view)


PICTURES = {
    "zero-one": lambda: both_outcomes(losses()["zero_one"], 0.45),
    "brier": lambda: both_outcomes(replace(losses()["brier"], name="(p − y)²"), 0.8),
    "log": lambda: both_outcomes(losses()["log"], 0.9),
    "training": training_landscapes,
}
