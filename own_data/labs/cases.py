"""Someone's own scored rows, in the form that the course's labs take."""

import math
from dataclasses import dataclass
from decimal import Decimal

from coursekit.authoring.labs import Choice, Slider
from coursekit.i18n import _
from coursekit.text import shorten
from engine.fitting.ranking import Ranking
from engine.metrics import Confusion
from lessons._shared.sweep import Sweep
from lessons.roc.evaluation import Evaluation


@dataclass(frozen=True, eq=False)
class OwnCases(Sweep, Evaluation):
    model: str
    classes: tuple[str, str]
    validation: Ranking | None
    """Scores of other rows to choose a threshold on, where there are any."""

    def class_names(self) -> tuple[str, str]:
        title = _("{name} (true {number})")
        first, second = (
            title.format(name=shorten(name, 20), number=n) for n, name in enumerate(self.classes)
        )
        return first, second

    def threshold_slider(self, default: float | None = None) -> Slider:
        """It may start between two steps, on a recommended threshold."""
        low, high, steps = self.span
        step = float(f"{(high - low) / steps:.3g}")
        if default is None:
            default = 0.5 if low < 0.5 < high else round(low + steps // 2 * step, 10)
        default = high + step if math.isinf(default) else default
        places = max(_decimal_places(step), _decimal_places(default))
        template = "{:.3g}" if 0 < abs(default) < 1e-4 or abs(high) > 1e12 else f"{{:.{places}f}}"
        return Slider("threshold", _("Threshold"), low, high, step, default, template)


def _decimal_places(number: float) -> int:
    return max(-int(Decimal(repr(float(number))).normalize().as_tuple().exponent), 0)


def model_choice(key: str, names: list[str]) -> list[Choice]:
    """No control, where there is nothing to choose."""
    return [Choice(key, _("Model"), tuple(names))] if len(names) > 1 else []


def catches(counts: Confusion) -> str:
    sentence = _("It catches {c.tp} of {c.positives} positives. False alarms: {c.fp}.")
    return sentence.format(c=counts)
