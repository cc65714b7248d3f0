from numpy.random import Generator

from coursekit.authoring.cases import Group
from engine import losses
from exercises._shared.forecasts import Forecasts

REFERENCE = losses

FORECASTS = Forecasts("brier_score")
ask = FORECASTS.ask


def groups(random: Generator) -> list[Group]:
    return [
        Group("forecasts", FORECASTS.ordinary(random)),
        Group("one-class", FORECASTS.one_class(random)),
        Group(
            "certainty",
            [
                ask([1, 0], [1, 0]),
                ask([1, 0], [0, 1]),
                ask([1, 0, 0], [1, 1, 0.3]),
                FORECASTS.partly_certain(random),
            ],
        ),
    ]


PICTURE = FORECASTS.curve
