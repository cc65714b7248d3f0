"""Weights of evidence as bars, for the lesson and the lab."""

from collections.abc import Iterable

from coursekit.authoring.charts import Bar
from coursekit.authoring.ink import CLASS_INKS, Inked, class_keys
from coursekit.authoring.labs import Choice
from coursekit.i18n import translator
from engine.discrete_bayes import DiscreteNB, weight_of_evidence

_ = translator(__file__)

ALPHAS = (0.001, 0.01, 0.1, 0.3, 1, 3, 10, 100, 1000)
LAPLACE = ALPHAS.index(1)


def alpha_choice() -> Choice:
    return Choice("alpha", _("Smoothing α"), tuple(f"{alpha:g}" for alpha in ALPHAS), LAPLACE)


def signed(weight: float) -> str:
    return f"{weight:+z.2f}".replace("-", "−")


def weight_bar(label: str, weight: float) -> Bar:
    return Bar(label, weight, CLASS_INKS[int(weight > 0)], signed(weight))


def word_bar(word: str, count: float, weight: float) -> Bar:
    return weight_bar(f"{word} ×{count:.0f}" if count > 1 else word, weight)


def prior_bar(model: DiscreteNB) -> Bar:
    return weight_bar(_("(prior)"), float(weight_of_evidence(model.priors_)))


def strongest_first(bars: Iterable[Bar]) -> list[Bar]:
    return sorted(bars, key=lambda bar: -abs(bar.value))


def mail_keys() -> list[Inked]:
    return class_keys(_("ham"), "spam")
