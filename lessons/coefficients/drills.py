"""Drills on odds, and on odds ratios from a coefficient or a table."""

from random import Random

from coursekit.authoring.drills import Problem, number, table, twentieths
from coursekit.i18n import translator
from engine.odds_ratios import (
    odds,
    odds_ratio,
    probability_after,
    probability_from_odds,
    table_odds_ratio,
    table_risk_ratio,
)

_ = translator(__file__)


def convert(dice: Random) -> Problem | None:
    return dice.choice([_to_odds, _from_odds])(dice)


def _to_odds(dice: Random) -> Problem | None:
    p = dice.randint(2, 48) / 50
    return number(
        _("People click on a meme with probability {p}."),
        _("What are the odds of a click?"),
        odds(p),
        [
            (p, _("That is the probability. Odds set the clicks against the non-clicks.")),
            (odds(1 - p), _("Those are the odds against. The event goes on top.")),
            (p / (1 + p), _("That has 1 + p below the line. Odds are p / (1 − p).")),
        ],
        _(
            "No click has the probability 1 − {p} = {not_p}.\n"
            "The odds are {p} / {not_p} = {answer}."
        ),
        p=p,
        not_p=1 - p,
    )


def _from_odds(dice: Random) -> Problem | None:
    value = dice.choice([twentieths(dice), dice.randint(3, 24) / 2])
    p = probability_from_odds(value)
    return number(
        _("The odds of a click on a meme are {odds}."),
        _("What is the probability of a click?"),
        p,
        [
            (value, _("Those are still the odds. A probability sets the clicks against everyone.")),
            (1 - p, _("That is the probability of no click.")),
            (
                value / (1 - value),
                _("That is the formula for the other direction. Here it is odds / (1 + odds)."),
            ),
        ],
        _(
            "That is {odds} clicks for every 1 non-click, so {total} in all.\n"
            "The probability is {odds} / {total} = {answer}."
        ),
        odds=value,
        total=1 + value,
    )


def from_a_coefficient(dice: Random) -> Problem | None:
    beta, delta = dice.choice([-1, 1]) * dice.randint(2, 30) / 100, dice.choice([2, 3, 4, 5, 10])
    ratio, per_year = odds_ratio(beta, delta), odds_ratio(beta, 1)
    return number(
        _("A logistic model predicts a click. The coefficient of age, in years, is {beta}."),
        _("What is the odds ratio for being {delta} years older?"),
        ratio,
        [
            (beta * delta, _("That is the change in the log-odds. Take exp of it.")),
            (per_year, _("That is for one year. The step is {delta} years.")),
            (
                delta * per_year,
                _(
                    "That is {delta} times one year's ratio. Each year multiplies the last, so it "
                    "is a power."
                ),
            ),
            (1 / ratio, _("That is for being younger. Keep the coefficient's sign.")),
            (ratio - 1, _("That is the relative change in the odds. The ratio is 1 more.")),
        ],
        _(
            "The log-odds change by {beta} × {delta} = {change}.\n"
            "So the odds are multiplied by exp({change}) = {answer}."
        ),
        is_rough=True,
        beta=beta,
        delta=delta,
        change=beta * delta,
    )


def new_probability(dice: Random) -> Problem | None:
    p, ratio = twentieths(dice), dice.choice([0.2, 0.25, 0.5, 1.5, 2, 3, 4, 5, 6])
    return number(
        _("Someone clicks with probability {p}. A new design has an odds ratio of {ratio}."),
        _("What is the probability with the new design?"),
        probability_after(p, ratio),
        [
            (p * ratio, _("That multiplies the probability. An odds ratio multiplies the odds.")),
            (odds(p) * ratio, _("Those are the new odds. Turn them back into a probability.")),
            (
                probability_from_odds(ratio),
                _("That takes {ratio} for the new odds, and forgets where this person started."),
            ),
        ],
        _(
            "The odds start at {p} / {not_p} = {before}.\n"
            "Multiply them: {before} × {ratio} ≈ {after}.\n"
            "Back to a probability: {after} / (1 + {after}) ≈ {answer}."
        ),
        is_rough=True,
        p=p,
        not_p=1 - p,
        ratio=ratio,
        before=odds(p),
        after=odds(p) * ratio,
    )


def from_a_table(dice: Random) -> Problem | None:
    a, b, c, d = dice.sample([5, 10, 15, 20, 25, 30, 40, 50, 60, 80], 4)
    ratio = table_odds_ratio(a, b, c, d)
    return number(
        _("Some people were exposed to a friend's recommendation, and some were not.")
        + table(["", _("clicked"), _("did not")], [_("exposed"), a, b], [_("unexposed"), c, d]),
        _("What is the odds ratio of a click, exposed against unexposed?"),
        ratio,
        [
            (
                table_risk_ratio(a, b, c, d),
                _(
                    "That is a ratio of probabilities, the risk ratio. Odds divide by those who "
                    "did not click."
                ),
            ),
            (1 / ratio, _("That is upside down. The exposed group's odds go on top.")),
            (
                a / b,
                _("Those are the odds of the exposed alone. Divide them by the other group's."),
            ),
            (a / c, _("That compares the clicks alone, and ignores those who did not click.")),
        ],
        _(
            "The odds are {a}/{b} for the exposed, and {c}/{d} for the unexposed.\n"
            "Divide one by the other: ({a} × {d}) / ({b} × {c}) = {answer}."
        ),
        is_rough=True,
        a=a,
        b=b,
        c=c,
        d=d,
    )


DRILLS = {
    "odds": convert,
    "odds-ratio": from_a_coefficient,
    "new-probability": new_probability,
    "odds-table": from_a_table,
}
