"""Which of the course's labs can open on a study."""

from collections.abc import Callable
from typing import NamedTuple

from coursekit.authoring.labs import Lab
from coursekit.i18n import _
from own_data.analysis.outcomes import TwoClasses
from own_data.analysis.results import Study
from own_data.labs.cases import OwnCases
from own_data.labs.class_lab import OwnMulticlassLab
from own_data.labs.score_labs import OwnCalibrationLab, OwnConfusionLab, OwnRocLab, OwnThresholdLab
from own_data.reading.problem import shown
from own_data.report.wording import source_name
from own_data.request import Costs


class Offer(NamedTuple):
    name: Callable[[], str]
    task: Callable[[], str]
    make: Callable[[], Lab]
    """All three are called again when the language changes."""


def labs_for(study: Study, costs: Costs) -> list[Offer]:
    def classes() -> list[str]:
        return [shown(name) for name in study.target.names]

    def cases() -> list[OwnCases]:
        negative, positive = classes()
        return [
            OwnCases(o.y, o.scores, source_name(study, source), (negative, positive), o.validation)
            for source, o in study.contenders.items()
            if isinstance(o, TwoClasses)
        ]

    def many_classes() -> Lab:
        matrices = {source_name(study, s): o.matrix for s, o in study.contenders.items()}
        return OwnMulticlassLab(classes(), matrices)

    if not study.target.has_positive:
        return [
            Offer(
                lambda: _("confusion"),
                lambda: _("Which classes does it mix up? Grow one, and watch the averages."),
                many_classes,
            )
        ]
    offers = [
        Offer(
            lambda: "ROC",
            lambda: _("How many false alarms would it take to catch the positives you need?"),
            lambda: OwnRocLab(cases()),
        ),
        Offer(
            lambda: _("threshold"),
            lambda: _("Set what each error costs you. The threshold and the report follow."),
            lambda: OwnThresholdLab(cases(), *costs),
        ),
        Offer(
            lambda: _("confusion"),
            lambda: _("Would precision hold up where positives are rarer than in this file?"),
            lambda: OwnConfusionLab(cases()),
        ),
    ]
    if all(o.are_probabilities for o in study.outcomes.values() if isinstance(o, TwoClasses)):
        offers.append(
            Offer(
                lambda: _("calibration"),
                lambda: _("Do the scores mean what they say? Points on the diagonal do."),
                lambda: OwnCalibrationLab(cases()),
            )
        )
    return offers
