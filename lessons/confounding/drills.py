"""Drills on adjusting an odds ratio, on reference categories, and on Wald intervals."""

from random import Random

from coursekit.authoring.drills import Problem, choice, number, table
from coursekit.i18n import translator
from engine.intervals import wald_interval
from engine.odds_ratios import odds_ratio, table_odds_ratio, table_risk_ratio

_ = translator(__file__)


def within_groups(dice: Random) -> Problem | None:
    ratio, mild_odds = dice.randint(2, 4), dice.randint(2, 4)
    few, many = dice.randint(2, 5), dice.choice([20, 30, 40])
    # The treatment goes mostly to the severe cases, who seldom recover.
    severe = ratio * many, 4 * many, few, 4 * few
    mild = ratio * mild_odds * few, few, mild_odds * many, many
    pooled = [a + b for a, b in zip(severe, mild, strict=True)]
    return number(
        _("A treatment was given mostly to severe cases.")
        + table(
            ["", _("recovered"), _("did not recover")],
            [_("severe, treated"), *severe[:2]],
            [_("severe, untreated"), *severe[2:]],
            [_("mild, treated"), *mild[:2]],
            [_("mild, untreated"), *mild[2:]],
        ),
        _("What is the treatment's odds ratio for recovery, adjusted for severity?"),
        table_odds_ratio(*severe),
        [
            (table_odds_ratio(*pooled), _("That is the crude ratio. Compare like with like.")),
            (1 / table_odds_ratio(*severe), _("The treated go on top.")),
            (table_risk_ratio(*severe), _("That is a ratio of probabilities. Use the odds.")),
        ],
        _(
            "Severe: ({a} / {b}) / ({c} / {d}) = {answer}.\n"
            "Mild: ({e} / {f}) / ({g} / {h}) = {answer}.\n"
            "They agree, so the adjusted odds ratio is {answer}."
        ),
        is_rough=False,
        **dict(zip("abcdefgh", severe + mild, strict=True)),
    )


def two_categories(dice: Random) -> Problem | None:
    ratios = [1, *dice.sample([0.2, 0.25, 0.4, 0.5, 0.8, 1.2, 1.5, 2, 2.5, 3, 4], 3)]
    top, bottom = dice.sample(range(1, 4), 2)
    a, b = ratios[top], ratios[bottom]
    return number(
        _("A model of who cancels has one-hot columns for the plan. Plan A is the reference.")
        + table([_("plan"), *"ABCD"], [_("odds ratio"), *ratios]),
        _("What is the odds ratio of plan {top} against plan {bottom}?"),
        a / b,
        [
            (a, _("That is plan {top} against the reference.")),
            (b / a, _("That is plan {bottom} against plan {top}.")),
            (abs(a - b), _("Ratios are compared by dividing, not by subtracting.")),
        ],
        _("Both are against the reference, whose odds cancel: {a} / {b} = {answer}."),
        top="ABCD"[top],
        bottom="ABCD"[bottom],
        a=a,
        b=b,
    )


def wald(dice: Random) -> Problem | None:
    beta, error = dice.randint(3, 15) / 10, dice.randint(2, 10) / 20
    side = dice.randrange(2)
    end = wald_interval(beta, error)[side]
    prompts = (
        _("What is the low end of the 95% interval of its odds ratio?"),
        _("What is the high end of the 95% interval of its odds ratio?"),
    )
    if abs(end) < 0.05:
        return None
    return number(
        _("In a logistic regression, a feature has coefficient {beta} and standard error {se}."),
        prompts[side],
        odds_ratio(end, 1),
        [
            (end, _("That is the end for the coefficient. Now take exp.")),
            (
                wald_interval(odds_ratio(beta, 1), error)[side],
                _("That puts the margin on the odds ratio. It belongs on the coefficient."),
            ),
            (
                odds_ratio(beta + (-error, error)[side], 1),
                _("That goes one standard error. 95% needs 1.96 of them."),
            ),
        ],
        _("For the coefficient: {beta} {sign} 1.96 × {se} ≈ {end}.\nexp({end}) ≈ {answer}."),
        is_rough=True,
        beta=beta,
        se=error,
        sign="−+"[side],
        end=end,
    )


def _studies() -> list[tuple[str, str, str, str, str]]:
    """A question, then its confounder, a mediator, a cause of the exposure alone, and a result."""
    return [
        (
            _("Does exercise prevent heart attacks?"),
            _("Age when the study began"),
            _("Blood pressure after a year of it"),
            _("A gym voucher, won in a raffle"),
            _("Days spent in a heart ward"),
        ),
        (
            _("Does a training course get people hired?"),
            _("Years of schooling before it"),
            _("Skills tested at its end"),
            _("A reminder sent at random"),
            _("Wages in the following year"),
        ),
        (
            _("Does fertiliser make for a good harvest?"),
            _("The soil's quality beforehand"),
            _("Height of the plants in summer"),
            _("A discount on it, drawn by lot"),
            _("Income from selling the crop"),
        ),
        (
            _("Does a vaccine keep people out of hospital?"),
            _("Chronic illness the year before"),
            _("Antibodies a month later"),
            _("An invitation sent at random"),
            _("The size of the hospital bill"),
        ),
    ]


def what_to_adjust(dice: Random) -> Problem:
    question, confounder, mediator, nudge, result = dice.choice(_studies())
    records = _("You have records of {rows} cases, not an experiment.")
    return choice(
        dice,
        f"{question} {records.format(rows=dice.randrange(500, 1000, 100))}",
        _("You want the whole effect. Which of these should you adjust for?"),
        confounder,
        [
            (mediator, _("That is a mediator. Holding it fixed hides part of the effect.")),
            (nudge, _("That moves only the exposure, so it confounds nothing.")),
            (result, _("That follows from the outcome. Holding it fixed distorts the comparison.")),
        ],
        _("It comes first, and can influence both the exposure and the outcome: a confounder."),
    )


DRILLS = {
    "within-groups": within_groups,
    "what-to-adjust": what_to_adjust,
    "two-categories": two_categories,
    "wald-interval": wald,
}
