from collections.abc import Iterator

import numpy as np

from coursekit.authoring.charts import (
    Bar,
    BarList,
    Panel,
)
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Floats
from engine.fitting.scaling import Standardiser
from engine.metrics import accuracy, baseline_accuracy
from engine.naive_bayes import GaussianNB

_ = translator(__file__)

MILLION = 1e6
ILL, HEALTHY = 200, 800


def _accuracies(factor: float) -> tuple[float, float]:
    """With the first feature multiplied by this: as it comes, and standardised."""
    data = datasets.load("two-features")
    train, test = (X * np.array([factor, 1]) for X in (data.X_train, data.X_test))
    scale = Standardiser(train).apply

    def tested(train: Floats, test: Floats) -> float:
        return accuracy(data.y_test, GaussianNB().fit(train, data.y_train).predict(test))

    return tested(train, test), tested(scale(train), scale(test))


def _baseline() -> float:
    data = datasets.load("two-features")
    return baseline_accuracy(data.y_train, data.y_test)


def values() -> Iterator[tuple[str, float]]:
    yield "baseline", _baseline()
    yield "as_given", _accuracies(1)[0]
    yield from zip(("other_unit", "standardised"), _accuracies(MILLION), strict=True)


def changing_unit() -> Interactive:
    baseline = _baseline()

    def view(power: float) -> tuple[Panel, str]:
        plain, standardised = _accuracies(10**power)
        bars = [
            _bar(_("as it comes"), plain, Ink.ACCENT),
            _bar(_("standardised"), standardised, Ink.TEXT),
            _bar(_("baseline"), baseline, Ink.FAINT),
        ]
        sentence = _("x₁ is multiplied by {factor}. It holds the same information.")
        return [[BarList(_("Test accuracy"), bars, reach=1)]], sentence.format(
            factor=10 ** int(power)
        )

    return Interactive(Slider("power", _("Zeros added"), 0, 6, 1, 0, "{:.0f}"), view)


def skipping_the_healthy() -> Interactive:
    def view(skipped: float) -> tuple[Panel, str]:
        kept = ILL + round(HEALTHY * (1 - skipped))
        bars = [
            _bar(_("all rows"), ILL / (ILL + HEALTHY), Ink.TEXT),
            _bar(_("rows kept"), ILL / kept, Ink.ACCENT),
        ]
        sentence = _("Of {rows} patients, {kept} are kept, with all {ill} of the ill among them.")
        text = sentence.format(rows=ILL + HEALTHY, kept=kept, ill=ILL)
        return [[BarList(_("Share who are ill"), bars, reach=1)]], text

    return Interactive(Slider("skipped", _("Healthy skipped"), 0, 0.9, 0.05, 0.5, "{:.0%}"), view)


def _bar(label: str, share: float, ink: Ink) -> Bar:
    return Bar(label, share, ink, f"{share:.3f}")


PICTURES = {"units": changing_unit, "gaps": skipping_the_healthy}
