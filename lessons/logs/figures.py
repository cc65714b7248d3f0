import math
from collections.abc import Iterator

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Panel, Plot
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator

_ = translator(__file__)

POWERS = {"2": 2, "3": 3, "minus_2": -2, "minus_3": -3, "minus_tenth": -0.1}
_X, _P = np.linspace(-3, 2, 200), np.geomspace(math.exp(-4), 1, 200)
EXP = Chart(
    "exp(x)",
    Axis(-3, 2, (-3, -2, -1, 0, 1, 2), "x"),
    Axis(0, 8, (0, 4, 8)),
    [Line(_X, np.exp(_X), Ink.TEXT)],
)
LOG = Chart("log p", Axis.unit("p"), Axis(-4, 0, (-4, -2, 0)), [Line(_P, np.log(_P), Ink.TEXT)])


def values() -> Iterator[tuple[str, float]]:
    yield "e", math.e
    for name, power in POWERS.items():
        yield f"exp_{name}", math.exp(power)
    for number in (2, 3, 6):
        yield f"log_{number}", math.log(number)
    yield "log_root_3", math.log(math.sqrt(3))
    yield "log_product", 400 * math.log(0.1)


def exponential() -> Interactive:
    def view(x: float) -> tuple[Panel, str]:
        height = math.exp(x)
        sentence = _("Here exp(x) = {height:.3f}. Adding 1 to x multiplies it by e.")
        return [[Plot(EXP, (Marker(x, height),), "x")]], sentence.format(height=height)

    return Interactive(Slider("x", "x", -3, 2, 0.25, default=1), view)


def logarithm() -> Interactive:
    def view(p: float) -> tuple[Panel, str]:
        log = math.log(p)
        sentence = _("log {p:g} = {log:.3f}, because exp({log:.3f}) = {p:g}.").format(p=p, log=log)
        return [[Plot(LOG, (Marker(p, log),), "p")]], sentence.replace("-", "−")

    return Interactive(Slider("p", "p", 0.05, 1, 0.05, default=0.5), view)


PICTURES = {"exp": exponential, "log": logarithm}
