from collections.abc import Iterator

from coursekit.authoring.charts import Panel
from coursekit.i18n import translator
from engine.metrics import Confusion, confusion_counts, expected_counts
from lessons.confusion import screening

_ = translator(__file__)

MAIL = confusion_counts([1, 0, 1, 0, 0, 1, 1, 0, 1, 0], [1, 0, 0, 0, 1, 1, 0, 0, 1, 0])
CLINIC = Confusion(tn=890, fp=60, fn=10, tp=40)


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


def by_prevalence() -> Panel:
    chart = screening.prevalence_chart(CLINIC.recall, CLINIC.specificity)
    return [[screening.prevalence_plot(chart, CLINIC)]]


PICTURES = {
    "mail": lambda: [[screening.matrix(MAIL, _("Ten messages"))]],
    "prevalence": by_prevalence,
    "beta": lambda: [[screening.beta_plot(screening.beta_chart(CLINIC), CLINIC, 2)]],
}
