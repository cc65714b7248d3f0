from functools import cache, lru_cache

import numpy as np

from coursekit.authoring.charts import (
    Table,
)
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
from engine import datasets
from engine.arrays import Floats
from engine.metrics import Confusion
from engine.naive_bayes import GaussianNB
from lessons._shared.readout import flagging_sentence, matrix_table, metrics_table
from lessons.roc.evaluation import DATA, Evaluation, logistic_log_odds

_ = translator(__file__)


@cache
def naive_bayes_log_odds() -> Floats:
    data = datasets.load(DATA)
    joint = GaussianNB().fit(data.X_train, data.y_train).joint_log_likelihood(data.X_test)
    return joint[:, 1] - joint[:, 0]


def random_log_odds() -> Floats:
    return np.random.RandomState(0).logistic(size=len(datasets.load(DATA).y_test))


MODELS = (logistic_log_odds, naive_bayes_log_odds, lambda: logistic_log_odds(2), random_log_odds)


def evaluate(model: float, separation: float, copies: float) -> Evaluation:
    return Evaluation.of(MODELS[int(model)](), separation=separation, negative_copies=int(copies))


class RocLab(Lab):
    def __init__(self) -> None:
        self._evaluate = lru_cache(maxsize=8)(evaluate)

    def controls(self, settings: Settings) -> list[Control]:
        models = (_("logistic"), _("naive Bayes"), _("logistic, 2 features"), _("random scores"))
        return [
            Slider("threshold", _("Threshold"), 0, 1, 0.01, default=0.5),
            Choice("model", _("Model"), models),
            Slider("separation", _("Separation"), -6, 6, 0.25, default=0, template="{:+.2f}"),
            Slider("copies", _("Negatives"), 1, 10, 1, default=1, template="×{:.0f}"),
        ]

    def view(self, settings: Settings) -> View:
        test, threshold = self._test(settings), settings["threshold"]
        counts = test.counts(threshold)
        return View(
            [[test.roc_plot(threshold)], test.histogram_plots(threshold)],
            [_matrix(counts), _metrics(counts)]
            if shows(settings, "metrics")
            else [_matrix(counts)],
            f"{self._flagging(counts, threshold)} {_ranking_sentence(test.auc)}",
        )

    def challenges(self) -> list[Challenge]:
        return [
            Challenge(
                "catch-90",
                _(
                    "Moving only the threshold, catch at least 90% of the positives with as few "
                    "false alarms as you can."
                ),
                _(
                    "The last positives are costly: since 0.50, recall has gone up by half, and "
                    "false alarms fivefold."
                ),
                self._catches_most_cheaply,
                {"threshold": 0.2},
                needs=("threshold",),
                hints=(
                    _(
                        "The share that you catch is the TPR. Lower the threshold, and stop "
                        "as soon as it reaches 0.9."
                    ),
                ),
            ),
            Challenge(
                "prevalence",
                _("With the threshold at 0.50 and the AUC at 0.872, push precision below 0.3."),
                _("The curve never moved. ROC cannot see how rare positives are; precision can."),
                lambda s: (
                    (s["threshold"], s["model"], s["separation"]) == (0.5, 0, 0)
                    and self._test(s).counts(0.5).precision < 0.3
                ),
                {"copies": 9},
                needs=("copies", "metrics"),
                hints=(
                    _(
                        "Put the threshold back at 0.50. Precision falls when there are more "
                        "false alarms. Who raises them?"
                    ),
                ),
            ),
            Challenge(
                "backwards",
                _("Make a classifier that is clearly worse than chance: an AUC below 0.3."),
                _("It ranks backwards. Reverse its scores and its AUC would be above 0.7."),
                lambda s: self._test(s).auc < 0.3,
                {"separation": -4},
                needs=("separation", "model"),
                hints=(
                    _(
                        "AUC is below 0.5 when the negatives tend to outscore the positives. "
                        "Push the classes past each other."
                    ),
                ),
            ),
        ]

    def _test(self, settings: Settings) -> Evaluation:
        return self._evaluate(settings["model"], settings["separation"], settings["copies"])

    def _flagging(self, counts: Confusion, threshold: float) -> str:
        return flagging_sentence(counts, threshold)

    def _catches_most_cheaply(self, settings: Settings) -> bool:
        if (settings["model"], settings["separation"]) != (0, 0):
            return False
        test = self._test(settings)
        here, higher = (test.counts(settings["threshold"] + step) for step in (0, 0.01))
        return here.recall >= 0.9 > higher.recall


def _matrix(counts: Confusion) -> Table:
    rates = f"{_('FPR')} {counts.false_positive_rate:.3f}", f"{_('TPR')} {counts.recall:.3f}"
    return matrix_table(counts, rates)


def _metrics(counts: Confusion) -> Table:
    accuracy = _("Accuracy"), f"{counts.accuracy:.3f}"
    return metrics_table(counts, accuracy, (_("Baseline"), f"{counts.baseline:.3f}"))


def _ranking_sentence(auc: float) -> str:
    (share,) = percents(auc)
    return _("It ranks {auc} of positive-negative pairs in the right order.").format(auc=share)


LAB = RocLab
