"""Drills on average precision, on correcting probabilities, and on reports about rare classes."""

from random import Random

from coursekit.authoring.drills import Problem, choice, number, twentieths
from coursekit.i18n import translator
from engine.curves import precision_recall_curve
from engine.imbalance import average_precision, shift_prior
from engine.odds_ratios import odds, probability_after
from lessons._shared.scored_cases import cases_table, scored_cases

_ = translator(__file__)


def by_hand(dice: Random) -> Problem | None:
    labels, scores = scored_cases(dice, 6)
    places = [place for place, label in enumerate(labels, 1) if label]
    area = average_precision(labels, scores)
    if area == 1:
        return None
    return number(
        _("A model has scored six cases. Class 1 is the positive one.")
        + cases_table(labels, scores),
        _("What is the average precision?"),
        area,
        [
            (
                precision_recall_curve(labels, scores)[0].mean(),
                _("That averages the precision at all six cases. Only the positives count."),
            ),
            (area * len(places) / 6, _("That divides by the six cases. Divide by the positives.")),
            (area * len(places), _("That is the sum of the precisions. Now take their mean.")),
        ],
        _("Note the precision at each positive: {each}.\nAP = ({added}) / {count} = {answer}."),
        each=", ".join(shares := [f"{n}/{place}" for n, place in enumerate(places, 1)]),
        added=" + ".join(shares),
        count=len(places),
    )


def undo_weight(dice: Random) -> Problem | None:
    p, weight = dice.choice([0.2, 0.5, 0.6, 0.75, 0.8, 0.9, 0.95]), dice.randint(2, 12)
    stories = (
        _("In training, each positive was given {w} times the weight of a negative."),
        _("A model was trained on all the positives, and one negative in every {w}."),
    )
    return number(
        dice.choice(stories),
        _("For a new case the model says {p}. What is the true probability?"),
        probability_after(p, 1 / weight),
        [
            (p / weight, _("That divides the probability. The weight acts on the odds.")),
            (odds(p) / weight, _("Those are the true odds. Turn them back into a probability.")),
            (probability_after(p, weight), _("That raises the odds, which are already too high.")),
        ],
        _(
            "The model's odds are {p} / {q} = {odds}, which is {w} times too high.\n"
            "The true odds are {odds} to {w}, so p = {odds} / ({odds} + {w}) = {answer}."
        ),
        p=p,
        q=1 - p,
        w=weight,
        odds=odds(p),
    )


def prior_shift(dice: Random) -> Problem | None:
    old, new = dice.sample([2, 3, 4, 5, 6, 10, 11], 2)
    p = twentieths(dice)
    ratio = (old - 1) / (new - 1)
    return number(
        _(
            "A model learned where 1 person in {old} was ill. It is now used where 1 in {new} is. "
            "The ill look the same in both places, and so do the healthy."
        ),
        _("For a new case the model says {p}. What is the true probability?"),
        shift_prior(p, 1 / old, 1 / new),
        [
            (p * old / new, _("That scales the probability. The change acts on the odds.")),
            (odds(p) * ratio, _("Those are the true odds. Turn them back into a probability.")),
            (shift_prior(p, 1 / new, 1 / old), _("Upside down: the new prior's odds go on top.")),
        ],
        _(
            "The prior odds go from 1/{a} to 1/{b}, a factor of {a}/{b}.\n"
            "The model's odds are {p}/{q}. Times that factor, they become {yes}/{no}.\n"
            "p = {yes} / ({yes} + {no}) = {answer}."
        ),
        old=old,
        new=new,
        a=old - 1,
        b=new - 1,
        p=p,
        q=1 - p,
        yes=p * (old - 1),
        no=(1 - p) * (new - 1),
    )


def _reports() -> list[tuple[str, str, str]]:
    """A report, its fault, and when that fault applies."""
    return [
        (
            _("We copied the positives up to half of the rows, then split. The test AP is 0.99."),
            _("Test rows leaked into training"),
            _("Rows leak when they are copied or blended before the split."),
        ),
        (
            _("We split, and fitted with balanced weights. Customers are told its probabilities."),
            _("The probabilities are inflated"),
            _("Probabilities mislead when they are used after rebalancing, with no repair."),
        ),
        (
            _("A miss costs {cost} false alarms. We flag from a calibrated probability of 0.5."),
            _("The threshold ignores the costs"),
            _("A threshold ignores the costs when it is far from their break-even point."),
        ),
        (
            _("Our AP on untouched test rows is {ap}. That is below 0.5, so we dropped the model."),
            _("The baseline is the wrong one"),
            _("A baseline is wrong when AP is set against anything but the prevalence."),
        ),
        (
            _("We split, then dropped test negatives until the classes matched. Precision is 0.9."),
            _("The test prevalence is not real"),
            _("The test prevalence is false when the test rows have been resampled."),
        ),
    ]


def report(dice: Random) -> Problem:
    reports = _reports()
    fault = dice.randrange(len(reports))
    # Copying before the split also inflates probabilities and the test prevalence.
    others = [n for n in range(len(reports)) if n != fault] if fault else [2, 3]
    text, answer, reason = reports[fault]
    told = text.format(cost=dice.randrange(20, 60, 10), ap=dice.randint(30, 45) / 100)
    story = _("One case in {n} is positive. A team reports: “{report}”")
    return choice(
        dice,
        story.format(n=dice.choice([50, 100, 200, 500]), report=told),
        _("What is wrong?"),
        answer,
        [
            (reports[n][1], f"{reports[n][2]} {_('The report shows no sign of that.')}")
            for n in dice.sample(others, 2)
        ],
        reason,
    )


DRILLS = {
    "average-precision": by_hand,
    "undo-weight": undo_weight,
    "prior-shift": prior_shift,
    "rare-report": report,
}
