"""Drills on the logistic model, its gradient, a step of descent and the boundary."""

import math
from random import Random

from coursekit.authoring.drills import (
    Problem,
    added,
    bracketed,
    listed,
    mixed_labels,
    number,
    table,
)
from coursekit.i18n import translator
from engine.logistic import linear_score, logistic_fit, logistic_gradient, sigmoid
from engine.odds_ratios import log_odds

_ = translator(__file__)


def _model() -> str:
    return _(
        "A logistic model gives the chance of passing from x, the hours of study. It "
        "has β₀ = {b0} and β₁ = {b1}."
    )


def probability(dice: Random) -> Problem | None:
    b0, b1, x = -dice.randint(1, 6), dice.choice([0.2, 0.4, 0.5, 0.8, 1.5, 2]), dice.randint(1, 9)
    z = linear_score([[x]], [b0, b1]).item()
    if abs(z) > 3:
        return None
    return number(
        _model(),
        _("What probability does it give at x = {x}?"),
        float(sigmoid(z)),
        [
            (z, _("That is the score z. Pass it through the sigmoid.")),
            (
                float(sigmoid(-z)),
                _("That is the chance of failing. The exponent in 1 / (1 + exp(−z)) is minus z."),
            ),
            (float(sigmoid(b1 * x)), _("That leaves the intercept out of the score.")),
            (1 + math.exp(-z), _("That is the denominator. Divide 1 by all of it.")),
        ],
        _(
            "The score is z = {b0} + {b1} × {x} = {z}.\n"
            "Then exp(−z) = exp({minus_z}) = {power}.\n"
            "So p = 1 / (1 + {power}) = {answer}."
        ),
        is_rough=True,
        b0=b0,
        b1=b1,
        x=x,
        z=z,
        minus_z=-z,
        power=math.exp(-z),
    )


def gradient(dice: Random) -> Problem | None:
    passed = mixed_labels(dice, dice.choice([2, 4]))
    hours = [dice.randint(1, 9) for _student in passed]
    rows = table([_("student"), *"ABCD"[: len(hours)]], ["x", *hours], ["y", *passed])
    g0, g1 = logistic_gradient([[x] for x in hours], passed, [0, 0])
    errors, n = [0.5 - y for y in passed], len(hours)
    return number(
        _(
            "Each student studied x hours, and y is 1 for a pass. The fit starts at β₀ = "
            "β₁ = 0, with no penalty."
        )
        + rows,
        _("What is g₁, the slope of the mean log loss along β₁?"),
        g1,
        [
            (-g1, _("The error is p − y, in that order. The gradient points uphill.")),
            (g1 * n, _("That is the sum. The loss is a mean, so divide by {n}.")),
            (g0, _("That is g₀, the mean error. For g₁, multiply each error by its x.")),
            (
                -sum(x * y for x, y in zip(hours, passed, strict=True)) / n,
                _("That uses the score, 0, for p. The sigmoid of 0 is 0.5."),
            ),
        ],
        _(
            "Every z is 0, so every p is 0.5. The errors, p − y, are {errors}.\n"
            "Multiply each by its x and add: {terms} = {total}.\n"
            "Take the mean: {total} / {n} = {answer}."
        ),
        n=n,
        errors=listed(errors),
        terms=added(e * x for e, x in zip(errors, hours, strict=True)),
        total=g1 * n,
    )


def descent(dice: Random) -> Problem | None:
    b1, x, y = dice.choice([-2, -1, -0.5, 0.5, 1, 2]), dice.randint(2, 8), dice.randint(0, 1)
    b0, rate = -b1 * x, dice.choice([0.1, 0.2, 0.3, 0.5])  # On the boundary, p needs no calculator.
    slope = logistic_gradient([[x]], [y], [b0, b1])[1]
    return number(
        _(
            "A logistic model has β₀ = {b0} and β₁ = {b1}. It trains on a single row, x = "
            "{x} with y = {y}, at the learning rate η = {rate} and with no penalty."
        ),
        _("What is β₁ after one step of gradient descent?"),
        logistic_fit([[x]], [y], [b0, b1], rate, steps=1)[1],
        [
            (b1 + rate * slope, _("That step goes uphill. Subtract η times the gradient.")),
            (b1 - slope, _("That leaves out the learning rate.")),
            (-rate * slope, _("That is the step alone. Add it to where β₁ began.")),
            (
                b1 - rate * slope / x,
                _("That is the intercept's step. For β₁, multiply the error by x."),
            ),
        ],
        _(
            "The score is z = {b0} + {factor} × {x} = 0, so p = 0.5.\n"
            "The gradient is (p − y) x = (0.5 − {y}) × {x} = {slope}.\n"
            "Step against it: {b1} − {rate} × {step} = {answer}."
        ),
        b0=b0,
        b1=b1,
        x=x,
        y=y,
        rate=rate,
        slope=slope,
        factor=bracketed(b1),
        step=bracketed(slope),
    )


def boundary(dice: Random) -> Problem | None:
    b1 = dice.choice([0.2, 0.25, 0.4, 0.5, 0.8, 1.5, 2, 2.5])
    b0 = -b1 * dice.randint(2, 16)
    return number(
        _model(),
        _("With a threshold of 0.5, at what x does its answer change from fail to pass?"),
        (log_odds(0.5) - b0) / b1,
        [
            (
                (0.5 - b0) / b1,
                _(
                    "That sets the score to 0.5. It is the probability that is 0.5, where the "
                    "score is 0."
                ),
            ),
            (b0 / b1, _("Mind the sign: β₀ + β₁x = 0 gives x = −β₀ / β₁.")),
            (-b1 / b0, _("The fraction is upside down: x = −β₀ / β₁.")),
            (-b0, _("That is β₁x. Divide by β₁.")),
        ],
        _(
            "The sigmoid gives 0.5 where the score is 0: {b0} + {b1} x = 0.\n"
            "So x = {top} / {b1} = {answer}."
        ),
        b0=b0,
        b1=b1,
        top=-b0,
    )


DRILLS = {"sigmoid": probability, "gradient": gradient, "descent": descent, "boundary": boundary}
