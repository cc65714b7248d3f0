"""Drills on the Brier score, log loss and cross-entropy."""

import math
from random import Random

from coursekit.authoring.drills import (
    Problem,
    added,
    listed,
    mixed_labels,
    number,
    table,
    tenths,
    three_parts,
)
from coursekit.i18n import translator
from engine.losses import brier_score, log_loss

_ = translator(__file__)


def _days(rained: list[int], p: list[float]) -> str:
    return _(
        "Each day a forecaster gives p, the probability of rain. On a rainy day y is 1."
    ) + table([_("day"), *"ABCD"[: len(p)]], ["p", *p], ["y", *rained])


def _base_ten(loss: float) -> tuple[float, str]:
    return loss / math.log(10), _("That is in base 10. Use the natural logarithm: the ln key.")


def _sign_dropped(loss: float) -> tuple[float, str]:
    return -loss, _("The log of a probability is negative. The loss is minus that.")


def brier(dice: Random) -> Problem | None:
    y = mixed_labels(dice, dice.choice([2, 4]))
    p = [tenths(dice) for _day in y]
    gaps = [forecast - label for forecast, label in zip(p, y, strict=True)]
    score, n = brier_score(y, p), len(y)
    return number(
        _days(y, p),
        _("What is the Brier score?"),
        score,
        [
            (score * n, _("That is the sum of the squares. Divide by the {n} days.")),
            (sum(map(abs, gaps)) / n, _("That is the mean gap. Square each gap first.")),
            (
                (sum(gaps) / n) ** 2,
                _("You averaged before squaring, so gaps of opposite sign cancelled."),
            ),
            (
                brier_score([1 - label for label in y], p),
                _("That scores p as the probability of a dry day."),
            ),
        ],
        _(
            "The gaps, p − y, are {gaps}.\n"
            "Square each and add: {squares} = {total}.\n"
            "Take the mean: {total} / {n} = {answer}."
        ),
        n=n,
        gaps=listed(gaps),
        squares=added(gap**2 for gap in gaps),
        total=score * n,
    )


def mean_log_loss(dice: Random) -> Problem | None:
    y = mixed_labels(dice, dice.choice([2, 3]))
    p = [tenths(dice) for _day in y]
    given = [forecast if label else 1 - forecast for forecast, label in zip(p, y, strict=True)]
    loss, n = log_loss(y, p), len(y)
    return number(
        _days(y, p),
        _("What is the log loss? Use natural logarithms."),
        loss,
        [
            (loss * n, _("That is the sum. Divide by the {n} days.")),
            (log_loss([1] * n, p), _("That takes −log p every day. A dry day was given 1 − p.")),
            (
                log_loss([1], [sum(given) / n]),
                _("That is the log of the mean. Take each day's log first."),
            ),
            _base_ten(loss),
            _sign_dropped(loss),
        ],
        _(
            "What happened was given p if it rained, and 1 − p if not: {given}.\n"
            "Take −log of each and add: {surprises} ≈ {total}.\n"
            "Take the mean: {total} / {n} = {answer}."
        ),
        is_rough=True,
        n=n,
        given=listed(given),
        surprises=added(log_loss([1], [r]) for r in given),
        total=loss * n,
    )


def cross_entropy(dice: Random) -> Problem | None:
    p = [part / 20 for part in three_parts(dice, 20)]
    weather, came = [_("sun"), _("rain"), _("snow")], dice.randrange(3)
    loss = log_loss([1], [p[came]])
    return number(
        _("This was the forecast for today. What came was **{came}**.")
        + table(["", *weather], [_("probability"), *p]),
        _("What is the day's cross-entropy, or log loss? Use natural logarithms."),
        loss,
        [
            (3 * log_loss([1] * 3, p), _("That charges for all three. Only what happened counts.")),
            (loss / 3, _("The mean is over days, not over classes, and there is one day.")),
            (
                log_loss([0], [p[came]]),
                _("That is −log of the probability given to what did not happen."),
            ),
            _base_ten(loss),
            _sign_dropped(loss),
        ],
        _(
            "Only the probability given to what happened counts: {r} for {came}.\n"
            "The loss is −log {r} = {answer}."
        ),
        is_rough=True,
        came=weather[came],
        r=p[came],
    )


DRILLS = {"brier": brier, "log-loss": mean_log_loss, "cross-entropy": cross_entropy}
