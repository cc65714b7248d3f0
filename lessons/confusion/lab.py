from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from coursekit.authoring.charts import (
    Figure,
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
from coursekit.authoring.percent import percents
from coursekit.i18n import translator
from engine.metrics import Confusion, expected_counts
from lessons.confusion import screening

_ = translator(__file__)

PEOPLE = 10_000
"""With every rate a whole percentage, each cell then holds a whole number of people."""
QUEUE_LENGTH = 30


class Show(IntEnum):
    METRICS = 0
    BY_PREVALENCE = 1
    BY_BETA = 2


class Story(NamedTuple):
    """What the cases are called."""

    title: str
    positives: str
    flagged: str
    alarms: str


def screen(settings: Settings, people: int = PEOPLE) -> Confusion:
    rates = (settings[key] for key in ("prevalence", "sensitivity", "specificity"))
    return expected_counts(people, *rates)


def prevalence_slider(default: float, template: str) -> Slider:
    return Slider("prevalence", _("Prevalence"), 0.01, 0.99, 0.01, default, template)


class ConfusionLab(Lab):
    people = PEOPLE

    def __init__(self) -> None:
        self._prevalence_chart = lru_cache(maxsize=8)(screening.prevalence_chart)
        self._beta_chart = lru_cache(maxsize=8)(screening.beta_chart)

    def controls(self, settings: Settings) -> list[Control]:
        return [
            prevalence_slider(0.1, "{:.0%}"),
            Slider("sensitivity", _("Sensitivity"), 0, 1, 0.01, default=0.85, template="{:.0%}"),
            Slider("specificity", _("Specificity"), 0, 1, 0.01, default=0.9, template="{:.0%}"),
            Slider("beta", _("Beta"), 0.25, screening.LARGEST_BETA, 0.25, default=2),
            Choice("show", _("Show"), (_("metrics"), _("by prevalence"), _("by beta"))),
        ]

    def view(self, settings: Settings) -> View:
        counts = screen(settings, self.people)
        story = self._story(counts, settings)
        left: list[Figure] = [screening.matrix(counts, story.title)]
        if shows(settings, "precision"):
            left += _queues(counts, story)
        working = _working(counts, settings["beta"])
        return View(
            [left, [self._figure(counts, settings)]],
            [replace(working, rows=working.rows[: _revealed(settings, 3, 4)])],
            f"{story.alarms} {_accuracy_sentence(counts)}",
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "useless",
                _("Build a test that is at least 95% accurate and catches nobody."),
                _("Accuracy follows the larger class. Always read it beside its baseline."),
                lambda s: screen(s).tp == 0 and screen(s).accuracy >= 0.95,
                {"prevalence": 0.05, "sensitivity": 0, "specificity": 1},
                needs=("sensitivity", "specificity", "prevalence"),
                hints=(
                    _(
                        "To catch nobody, set sensitivity to 0%. The test is then right only "
                        "about the healthy."
                    ),
                    _("Leave every healthy person alone, and make the illness rare."),
                ),
            ),
            Challenge(
                "rare",
                _(
                    "At 1% prevalence, make at least half of the alarms real, with specificity "
                    "short of 100%."
                ),
                _(
                    "It takes 99% on both classes just to reach one half. A small share of the "
                    "many healthy people is still a crowd."
                ),
                lambda s: (
                    s["prevalence"] == 0.01 and s["specificity"] < 1 and screen(s).precision >= 0.5
                ),
                {"prevalence": 0.01, "sensitivity": 0.99, "specificity": 0.99},
                needs=("prevalence", "precision"),
                hints=(
                    _(
                        "Half of the alarms are real when TP is at least FP. Which control "
                        "brings FP down?"
                    ),
                ),
            ),
            Challenge(
                "beta-blind",
                _("Make beta stop mattering: one F-beta for every beta, neither 0 nor 1."),
                _(
                    "With as many misses as false alarms, precision equals recall, and any "
                    "weighted mean of the two is that same number."
                ),
                lambda s: 0 < screen(s).precision == screen(s).recall < 1,
                {"prevalence": 0.4},
                needs=("beta", "show"),
                hints=(
                    _("F-beta lies between precision and recall. What if those two were equal?"),
                    _(
                        "They are equal when FP = FN. Reset, and raise the prevalence until "
                        "those cells match."
                    ),
                ),
            ),
        ]

    def _story(self, counts: Confusion, settings: Settings) -> Story:
        if counts.flagged:
            alarms = _("The test flags {c.flagged}, and catches {c.tp} of the {c.positives} ill.")
        else:
            alarms = _("Nobody is flagged, so all {c.fn} ill people are missed.")
        return Story(
            _("{ill} ill among {people} people").format(ill=counts.positives, people=PEOPLE),
            _("The ill: ▲ caught, △ missed"),
            _("The flagged: ▲ ill, ○ healthy"),
            alarms.format(c=counts),
        )

    def _figure(self, counts: Confusion, settings: Settings) -> Figure:
        if settings["show"] == Show.METRICS:
            metrics = screening.metric_bars(counts, settings["beta"])
            return replace(metrics, bars=metrics.bars[: _revealed(settings, 4, 5)])
        if settings["show"] == Show.BY_PREVALENCE:
            chart = self._prevalence_chart(settings["sensitivity"], settings["specificity"])
            return screening.prevalence_plot(chart, counts)
        return screening.beta_plot(self._beta_chart(counts), counts, settings["beta"])


def _revealed(settings: Settings, before_precision: int, before_beta: int) -> int | None:
    """How many rows of a list of metrics show so far."""
    if shows(settings, "beta"):
        return None
    return before_beta if shows(settings, "precision") else before_precision


def _queues(counts: Confusion, story: Story) -> list[Table]:
    """Recall and precision as lines of people: the same catches, among different company."""

    def queue(caption: str, share: float, others: Inked) -> list[Table]:
        caught = round(QUEUE_LENGTH * share)
        if 0 < share < 1:  # Rounding must not hide the only misses, or the only catches.
            caught = min(max(caught, 1), QUEUE_LENGTH - 1)
        people = [
            Inked("▲" * caught, Ink.CLASS_1),
            Inked(others.text * (QUEUE_LENGTH - caught), others.ink),
        ]
        return [
            Table("l", [[Inked(caption, Ink.MUTED)]]),
            Table("lr", [people], fills_width=False),
        ]

    healthy = Inked("○" if counts.flagged else "", Ink.CLASS_0)
    return [
        *queue(story.positives, counts.recall, Inked("△", Ink.CLASS_1)),
        *queue(story.flagged, counts.precision, healthy),
    ]


def _working(counts: Confusion, beta: float) -> Table:
    """Each metric as a fraction of people, so that its cells can be found in the matrix."""
    rows = [
        (_("accuracy"), f"{counts.tn + counts.tp} / {counts.total}", counts.accuracy),
        (_("specificity"), f"{counts.tn} / {counts.negatives}", counts.specificity),
        (_("recall"), f"{counts.tp} / {counts.positives}", counts.recall),
        (_("precision"), f"{counts.tp} / {counts.flagged}", counts.precision),
        (_("F-beta"), f"β = {beta:g}", counts.f_beta(beta)),
    ]
    return Table(
        "lrr", [[Inked(name, Ink.MUTED), how, f"{value:.3f}"] for name, how, value in rows]
    )


def _accuracy_sentence(counts: Confusion) -> str:
    if counts.accuracy > counts.baseline:
        accuracy = _("Its accuracy beats the {baseline} of always naming the larger class.")
    elif counts.accuracy == counts.baseline:
        accuracy = _("Always naming the larger class is just as accurate: {baseline}.")
    else:
        accuracy = _("Always naming the larger class would be more accurate: {baseline}.")
    (baseline,) = percents(counts.baseline)
    return accuracy.format(baseline=baseline)


LAB = ConfusionLab
