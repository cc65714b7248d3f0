from functools import cached_property, lru_cache

from coursekit.authoring.charts import Chart, Marker, Plot, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Challenge, Choice, Control, Lab, Settings, Slider, View, shows
from coursekit.i18n import translator
from engine.curves import roc_auc
from engine.imbalance import average_precision
from engine.metrics import Confusion, apply_threshold, confusion_counts
from lessons.imbalance.payments import PREVALENCE, Part, Remedy, Repair, payments, probabilities
from lessons.imbalance.plots import precision_chart, reliability_chart, roc_chart

_ = translator(__file__)


class Trial:
    """One model on the test payments, with its charts, which no threshold changes."""

    def __init__(self, prevalence: float, remedy: float, repair: float) -> None:
        self.y = payments(Part.TEST, prevalence).y
        self.p = probabilities(Remedy(int(remedy)), Repair(int(repair)), prevalence)
        self.auc, self.ap = roc_auc(self.y, self.p), average_precision(self.y, self.p)
        self.precision = precision_chart(self.y, self.p)

    @cached_property
    def roc(self) -> Chart:
        return roc_chart(self.y, self.p)

    @cached_property
    def reliability(self) -> Chart:
        return reliability_chart(self.y, self.p)

    def counts(self, threshold: float) -> Confusion:
        return confusion_counts(self.y, apply_threshold(self.p, threshold))


class ImbalanceLab(Lab):
    def __init__(self) -> None:
        self._trials = lru_cache(maxsize=8)(Trial)

    def controls(self, settings: Settings) -> list[Control]:
        remedies = _("none"), _("class weights"), _("oversampling"), _("undersampling"), "SMOTE"
        repairs = _("none"), _("true prior"), "Platt", _("isotonic")
        return [
            Slider("prevalence", _("Prevalence"), 0.01, 0.2, 0.01, default=0.2, template="{:.0%}"),
            Choice("remedy", _("Remedy"), remedies),
            Slider("threshold", _("Threshold"), 0.01, 0.99, 0.01, default=0.5),
            Choice("repair", _("Repair"), repairs),
        ]

    def view(self, settings: Settings) -> View:
        trial = self._trial(settings)
        counts = trial.counts(settings["threshold"])
        marks = (Marker(counts.recall, counts.precision),) if counts.flagged else ()
        figures = [("AUC", trial.auc, "AP", trial.ap)]
        figures += [(_("Recall"), counts.recall, _("Precision"), counts.precision)]
        sentence = _("It catches {c.tp} of {c.positives} frauds. False alarms: {c.fp}.")
        if shows(settings, "reliability"):
            beside = Plot(trial.reliability)
            sentence += " " + _("Its probabilities add up to {expected:.0f} frauds.")
        else:
            beside = Plot(trial.roc, (Marker(counts.false_positive_rate, counts.recall),))
        rows: list[list[str | Inked]] = [
            [Inked(left, Ink.MUTED), f"{first:.3f}", Inked(right, Ink.MUTED), f"{second:.3f}"]
            for left, first, right, second in figures
        ]
        return View(
            [[Plot(trial.precision, marks)], [beside]],
            [Table("lrlr", rows, fills_width=False)],
            sentence.format(c=counts, expected=trial.p.sum()),
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "rare",
                _("Make fraud so rare that the average precision (AP) falls below 0.55."),
                _("The AUC hardly moved: frauds look as they did. But now they are outnumbered."),
                lambda settings: self._trial(settings).ap < 0.55,
                {"prevalence": PREVALENCE},
                needs=("prevalence",),
                hints=(_("Fewer frauds leave more legitimate payments to raise false alarms."),),
            ),
            Challenge(
                "rebalance",
                _("With 2% of fraud and the threshold at 0.50, catch at least 80% of the frauds."),
                _("You moved along the same curve, and the probabilities are now far too high."),
                lambda settings: settings["threshold"] == 0.5 and self._catches_most(settings),
                {"prevalence": PREVALENCE, "remedy": Remedy.WEIGHTS},
                needs=("remedy", "prevalence", "reliability"),
                hints=(_("Make the two classes count alike in training. Try each way to do it."),),
            ),
            Challenge(
                "honest",
                _("At 2%, catch 80% with probabilities that add up to between 80 and 120 frauds."),
                _("The threshold did all that the remedy did, and the probabilities stay true."),
                lambda s: self._catches_most(s) and 80 <= self._trial(s).p.sum() <= 120,
                {"prevalence": PREVALENCE, "repair": Repair.PLATT, "threshold": 0.02},
                needs=("repair", "threshold"),
                hints=(
                    _("First mend the probabilities: repair them, or drop the remedy."),
                    _("True probabilities of a rare event are small. So must the threshold be."),
                ),
            ),
        ]

    def _trial(self, settings: Settings) -> Trial:
        return self._trials(settings["prevalence"], settings["remedy"], settings["repair"])

    def _catches_most(self, settings: Settings) -> bool:
        recall = self._trial(settings).counts(settings["threshold"]).recall
        return bool(settings["prevalence"] == PREVALENCE and recall >= 0.8)


LAB = ImbalanceLab
