"""Drills on the standard error, the size of a test, paired counts, and reading an interval."""

import math
from random import Random

from coursekit.authoring.drills import Problem, choice, number, table
from coursekit.i18n import translator

_ = translator(__file__)


def standard_error(dice: Random) -> Problem | None:
    share, n = dice.randint(11, 18) / 20, dice.randint(5, 20) ** 2
    variance = share * (1 - share)
    error = math.sqrt(variance / n)
    return number(
        _("A model's accuracy is {share} on {n} test cases."),
        _("What is the standard error of that accuracy?"),
        error,
        [
            (math.sqrt(variance), _("That is the spread of a single case. Divide by n, too.")),
            (1.96 * error, _("That is the margin of a 95% interval: 1.96 standard errors.")),
        ],
        _(
            "First p × (1 − p): {share} × {wrong} = {variance}.\n"
            "Divide by {n}, and take the square root: {answer}."
        ),
        is_rough=True,
        share=share,
        wrong=1 - share,
        variance=variance,
        n=n,
    )


def cases_needed(dice: Random) -> Problem | None:
    n, factor, wanted = 50 * dice.randint(2, 9), dice.randint(2, 5), dice.randint(1, 4) / 100
    return number(
        _("With {n} test cases, an accuracy is known to within {margin} either way."),
        _("About how many cases would bring that margin down to {wanted}?"),
        n * factor**2,
        [
            (n * factor, _("The margin shrinks with the square root of n. Square the factor.")),
            (n * math.sqrt(factor), _("The root goes the other way: square the factor.")),
        ],
        _(
            "The margin must shrink by a factor: {margin} / {wanted} = {factor}.\n"
            "The cases grow by its square: {n} × {factor}² = {answer}."
        ),
        n=n,
        margin=wanted * factor,
        wanted=wanted,
        factor=factor,
    )


def paired_gap(dice: Random) -> Problem | None:
    n, only_a, neither = dice.choice([100, 200, 250]), dice.randint(2, 9), dice.randint(10, 25)
    only_b = only_a + dice.randint(3, 15)
    return number(
        _("Two models were tested on the same {n} cases.")
        + table(
            ["", _("B right"), _("B wrong")],
            [_("A right"), n - only_a - only_b - neither, only_a],
            [_("A wrong"), only_b, neither],
        ),
        _("What is B's accuracy minus A's?"),
        (only_b - only_a) / n,
        [
            (only_b / n, _("Those are B's wins. Take away the cases that only A gets right.")),
            (
                (only_a + only_b) / n,
                _("That is how often they disagree. A's wins count against B."),
            ),
            ((only_a - only_b) / n, _("That is A minus B.")),
        ],
        _(
            "Where the models agree, neither gains.\n"
            "B's wins less A's, over all the cases: ({only_b} − {only_a}) / {n} = {answer}."
        ),
        n=n,
        only_a=only_a,
        only_b=only_b,
    )


def read_interval(dice: Random) -> Problem:
    readings = {
        "worth": _("B is better, by enough to be worth it"),
        "slight": _("B is better, but not by enough"),
        "open": _("The test is too small to decide"),
        "level": _("Any gap is too small to matter"),
    }
    needs = {
        "worth": _("That needs the whole interval above the gain that is worth having."),
        "slight": _("That needs the whole interval between 0 and the gain that is worth having."),
        "open": _("That is for an interval that holds both 0 and a gain worth having."),
        "level": _("That needs the whole interval to stay short of the gain that is worth having."),
    }
    worth, right = dice.randint(4, 6), dice.choice(list(readings))
    low, high = {
        "worth": (worth + dice.randint(1, 3), worth + dice.randint(5, 9)),
        "slight": (1, dice.randint(2, worth - 1)),
        "open": (-dice.randint(1, 4), worth + dice.randint(2, 7)),
        "level": (-dice.randint(1, 2), dice.randint(1, 3)),
    }[right]
    # Where B is slightly better, it is also true that the gap is too small to matter.
    wrong = [
        other for other in readings if other != right and (right, other) != ("slight", "level")
    ]
    story = _(
        "Changing from model A to B is worth it for a gain in accuracy of {worth:.2f} or more. "
        "The 95% interval for B minus A runs from {low} to {high:.2f}."
    )
    return choice(
        dice,
        story.format(worth=worth / 100, low=f"{low / 100:.2f}".replace("-", "−"), high=high / 100),
        _("What do you report?"),
        readings[right],
        [(readings[other], needs[other]) for other in wrong],
        _("See where both ends lie: against 0, and against the gain that is worth having."),
    )


DRILLS = {
    "standard-error": standard_error,
    "cases-needed": cases_needed,
    "paired-gap": paired_gap,
    "read-interval": read_interval,
}
