from collections.abc import Iterator
from dataclasses import replace

from coursekit.authoring.charts import (
    Panel,
)
from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.i18n import translator
from engine.metrics import Confusion, confusion_counts, expected_counts
from lessons.confusion import screening

_ = translator(__file__)

MAIL = confusion_counts([1, 0, 1, 0, 0, 1, 1, 0, 1, 0], [1, 0, 0, 0, 1, 1, 0, 0, 1, 0])
CLINIC = Confusion(tn=890, fp=60, fn=10, tp=40)
TOWN = 100_000
PREVALENCES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8)


def values() -> Iterator[tuple[str, float]]:
    people, prevalence = CLINIC.total, CLINIC.prevalence
    tests = {
        "": CLINIC,
        "mail_": MAIL,
        "nobody_": expected_counts(people, prevalence, sensitivity=0, specificity=1),
        "everybody_": expected_counts(people, prevalence, sensitivity=1, specificity=0),
        "rare_": expected_counts(100 * people, prevalence / 10, CLINIC.recall, CLINIC.specificity),
        "swapped_": Confusion(*reversed(CLINIC)),
    }
    sizes = (*Confusion._fields, "negatives", "positives", "flagged")
    for prefix, counts in tests.items():
        for name in (*sizes, "accuracy", "precision", "recall", "specificity", "f1"):
            yield prefix + name, getattr(counts, name)
        yield prefix + "mean", (counts.precision + counts.recall) / 2
        yield prefix + "f2", counts.f_beta(2)
    yield "f_half", CLINIC.f_beta(0.5)


def by_prevalence() -> Interactive:
    chart = screening.prevalence_chart(CLINIC.recall, CLINIC.specificity)

    def view(position: float) -> tuple[Panel, str]:
        prevalence = PREVALENCES[int(position)]
        counts = expected_counts(TOWN, prevalence, CLINIC.recall, CLINIC.specificity)
        plot = replace(screening.prevalence_plot(chart, counts), x_control=None)
        sentence = _(
            "Of {c.flagged} flagged, {c.tp} are ill: "
            "precision {c.precision:.2f}, recall {c.recall:.2f}."
        )
        return [[plot]], sentence.format(c=counts)

    shares = tuple(f"{100 * share:g}%" for share in PREVALENCES)
    start = PREVALENCES.index(CLINIC.prevalence)
    return Interactive(Choice("prevalence", _("Prevalence"), shares, start), view)


def by_beta() -> Interactive:
    chart = screening.beta_chart(CLINIC)

    def view(beta: float) -> tuple[Panel, str]:
        sentence = _(
            "F-beta is {f:.3f}, between precision {c.precision:.1f} and recall {c.recall:.1f}."
        )
        plot = screening.beta_plot(chart, CLINIC, beta)
        return [[plot]], sentence.format(f=CLINIC.f_beta(beta), c=CLINIC)

    return Interactive(Slider("beta", "β", 0.25, screening.LARGEST_BETA, 0.25, default=2), view)


PICTURES = {
    "mail": lambda: [[screening.matrix(MAIL, _("Ten messages"))]],
    "prevalence": by_prevalence,
    "beta": by_beta,
}
