from collections.abc import Callable
from functools import partial

from numpy.random import Generator

from coursekit.authoring.cases import Group, Judged, Measure, case
from engine.intervals import z_value

from .tables import SHOWN, Study, study

Result = tuple[float, float, float]
# Scaling the columns, or another solver, can turn a few borderline rows.
GAP_SLACK, HIDDEN_GAP_SLACK = 0.005, 0.02
# A bootstrap's width varies with its draws, and more so from one hidden table to another.
WIDTHS, HIDDEN_WIDTHS = (0.87, 1.2), (0.7, 1.4)


def measures_the_gap(found: Study, result: Result) -> Measure:
    gap, wanted = result[0], found.on_test.mean()
    slack = GAP_SLACK if found is SHOWN else HIDDEN_GAP_SLACK
    others = {
        "on_training": found.training_gap,
        "fitted_on_test": found.gap_if_fitted_on_test,
        "disagreement": abs(found.on_test).mean(),
    }
    return Measure(abs(gap - wanted) <= slack, gap=gap, wanted=wanted, slack=slack, **others)


def covers(found: Study, result: Result) -> Measure:
    _gap, low, high = result
    passed = low <= found.truth <= high
    return Measure(passed, low=low, high=high, truth=found.truth)


def is_as_wide_as_the_luck(found: Study, result: Result) -> Measure:
    width, fair = result[2] - result[1], 2 * z_value() * found.standard_error
    least, most = (fair * factor for factor in (WIDTHS if found is SHOWN else HIDDEN_WIDTHS))
    return Measure(least <= width <= most, width=width, least=least, most=most, ratio=width / fair)


def groups(random: Generator) -> list[Group]:
    asked = [
        (found, case("compare(train, test)", train=found.train, test=found.test))
        for found in (SHOWN, study(random))
    ]

    def by(judge: Callable[[Study, Result], Measure]) -> list[Judged]:
        return [Judged(call, partial(judge, found), like=(0, 0, 0)) for found, call in asked]

    return [
        Group("gap", by(measures_the_gap)),
        Group("width", by(is_as_wide_as_the_luck)),
        Group("covers", by(covers)),
    ]
