from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from numpy.random import Generator

from coursekit.authoring.cases import Group, Judged, Measure, case
from engine.intervals import z_value

from .tables import SHOWN, Study, study

Result = tuple[float, float, float]
# Scaling the columns, or another solver, can turn a few borderline rows.
GAP_SLACK, HIDDEN_GAP_SLACK = 0.005, 0.02
# The width from 1,000 resamples wobbles by 3%, and a 90% interval is only 16% narrower than a 95%
# one. One table cannot always tell them apart, but the mean of two more can.
WIDTHS, MEAN_WIDTHS = (0.85, 1.2), (0.9, 1.12)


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


def is_as_wide_as_the_luck(
    studies: Sequence[Study], allowed: tuple[float, float], results: Sequence[Result]
) -> Measure:
    width = fmean(high - low for _gap, low, high in results)
    fair = fmean(2 * z_value() * found.standard_error for found in studies)
    least, most = (fair * factor for factor in allowed)
    return Measure(least <= width <= most, width=width, least=least, most=most, ratio=width / fair)


def groups(random: Generator) -> list[Group]:
    first, second = hidden = study(random), study(random)
    on_shown = case("compare(train, test)", train=SHOWN.train, test=SHOWN.test)
    on_hidden = case(
        "compare(a, b), compare(c, d)", a=first.train, b=first.test, c=second.train, d=second.test
    )
    like = 0, 0, 0

    def by(judge: Callable[[Study, Result], Measure]) -> list[Judged]:
        return [
            Judged(on_shown, partial(judge, SHOWN), like),
            Judged(on_hidden, lambda results: judge(first, results[0]), (like, like)),
        ]

    def width(result: Result) -> Measure:
        return is_as_wide_as_the_luck([SHOWN], WIDTHS, [result])

    mean_width = partial(is_as_wide_as_the_luck, hidden, MEAN_WIDTHS)
    return [
        Group("gap", by(measures_the_gap)),
        Group("width", [Judged(on_shown, width, like)]),
        Group("level", [Judged(on_hidden, mean_width, (like, like))]),
        Group("covers", by(covers)),
    ]
