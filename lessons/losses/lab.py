from coursekit.authoring.charts import (
    Plot,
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
from lessons.losses.prices import Loss, losses, outcome

_ = translator(__file__)

GOOD_FORECAST = 0.9
"""What each of the earlier days gave to the weather that came."""
MOST_DAYS = 50
"""From 58 on, the good days would outweigh even a clipped certainty."""


def _today(loss: Loss, settings: Settings) -> float:
    return loss.of(int(settings["label"]), settings["p"])


def _overall(loss: Loss, settings: Settings) -> float:
    days = int(settings["days"])
    return loss.mean([settings["label"], *[1] * days], [settings["p"], *[GOOD_FORECAST] * days])


def _coin(loss: Loss) -> float:
    return loss.mean([0, 1], [0.5, 0.5])


def _given_to_the_truth(settings: Settings) -> float:
    return round(float(settings["p"] if settings["label"] else 1 - settings["p"]), 2)


class LossLab(Lab):
    def __init__(self) -> None:
        self._losses = losses()
        self._charts = [[loss.chart(label) for loss in self._losses.values()] for label in (0, 1)]

    def controls(self, settings: Settings) -> list[Control]:
        return [
            Slider("p", _("p of rain"), 0, 1, 0.01, default=0.8),
            Choice("label", _("Today"), tuple(f"{outcome(y).text} (y = {y})" for y in (0, 1)), 1),
            Slider("days", _("Good days"), 0, MOST_DAYS, 1, default=0, template="{:.0f}"),
        ]

    def view(self, settings: Settings) -> View:
        panel = []
        for loss, chart in zip(
            self._losses.values(), self._charts[int(settings["label"])], strict=True
        ):
            marker = loss.marker(int(settings["label"]), settings["p"])
            panel.append([Plot(chart, (marker,), x_control="p")])
        return View(panel, [self._table(settings)], self._sentence(settings))

    def challenges(self) -> list[Challenge]:
        brier, log = self._losses["brier"], self._losses["log"]
        return [
            Challenge(
                "barely-right",
                _("On a dry day, find the worst forecast that the 0-1 loss still calls perfect."),
                _("0.49 is almost a coin toss, yet the 0-1 loss cannot tell it from certainty."),
                lambda s: (s["label"], s["p"]) == (0, 0.49),
                {"label": 0, "p": 0.49},
                needs=("p", "label"),
                hints=(
                    _(
                        "Set Today to dry. The 0-1 loss is 0 while p is below the threshold. "
                        "How high can p go?"
                    ),
                ),
            ),
            Challenge(
                "split-verdict",
                _("Add good days to one bad one: beat the coin on Brier, but not on log loss."),
                _("Brier charges at most 1 for a bad day. Log loss has no such limit."),
                lambda s: _overall(brier, s) < _coin(brier) and _overall(log, s) > _coin(log),
                {"p": 0.01, "days": 4},
                needs=("days",),
                hints=(
                    _("First make today very bad: give 0.01 to what happened."),
                    _("Add good days one at a time. Stop when the mean Brier is below the coin's."),
                ),
            ),
            Challenge(
                "never-say-never",
                _("After 50 good days, make the mean log loss worse than the coin's."),
                _("It took a failed certainty. Without the clip, no record could ever repay it."),
                lambda s: s["days"] == MOST_DAYS and _overall(log, s) > _coin(log),
                {"p": 0, "days": MOST_DAYS},
                needs=("days",),
                hints=(_("Giving 0.01 to what happened is not bad enough. What is worse?"),),
            ),
        ]

    def _table(self, settings: Settings) -> Table:
        def row(name: str, costs: list[float], ink: Ink) -> list[Inked]:
            return [Inked(name, Ink.MUTED), *(Inked(f"{cost:.3f}", ink) for cost in costs)]

        three = self._losses.values()
        rows = [
            [Inked(text, Ink.MUTED) for text in ("", "0-1", "Brier", "log")],
            row(_("today"), [_today(loss, settings) for loss in three], Ink.ACCENT),
        ]
        if shows(settings, "days"):
            rows += [
                row(_("mean, all days"), [_overall(loss, settings) for loss in three], Ink.TEXT),
                row(_("coin: p = 0.5"), [_coin(loss) for loss in three], Ink.MUTED),
            ]
        return Table("lrrr", rows)

    def _sentence(self, settings: Settings) -> str:
        given = _given_to_the_truth(settings)
        if given == 0:
            verdict = _("Sure and wrong: only the clip keeps log loss finite.")
        elif given <= 0.1:
            verdict = _("A confident mistake: Brier nears its cap, log loss has none.")
        elif given < 0.5:
            verdict = _("You leaned the wrong way, and 0-1 charges full price.")
        elif given == 0.5:
            verdict = _("A coin toss, which counts as a forecast of rain.")
        elif given < 1:
            verdict = _("Right, so 0-1 charges nothing; the others charge for doubt.")
        else:
            verdict = _("Sure and right: there is nothing to pay.")
        opening = _("You gave {given:.2f} to what happened.")
        record = _("Each good day before it gave {good}.") if settings["days"] else ""
        sentence = " ".join(filter(None, (opening, verdict, record)))
        return sentence.format(given=given, good=GOOD_FORECAST)


LAB = LossLab
