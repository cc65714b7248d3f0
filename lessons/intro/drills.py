"""Drills on 0-1 loss, the baseline and expected loss."""

from random import Random

from coursekit.authoring.drills import Problem, listed, number, table, three_parts
from coursekit.i18n import translator
from engine.losses import zero_one_loss
from engine.metrics import majority_baseline
from engine.scoring_rules import expectation
from lessons.intro.splits import which_split

_ = translator(__file__)


def mean_loss(dice: Random) -> Problem | None:
    n = dice.choice([5, 8, 10])
    truth = [dice.randint(0, 9) for _case in range(n)]
    read = [dice.randint(0, 9) if dice.random() < 0.4 else digit for digit in truth]
    misses = [(t, r) for t, r in zip(truth, read, strict=True) if t != r]
    loss = zero_one_loss(truth, read)
    return number(
        _("A classifier reads {n} handwritten digits.")
        + table([_("case"), *"ABCDEFGHIJ"[:n]], [_("true"), *truth], [_("read as"), *read]),
        _("What is its mean 0-1 loss?"),
        loss,
        [
            (1 - loss, _("That is the accuracy. A loss counts what goes wrong.")),
            (len(misses), _("That is the number of errors. Divide by the {n} cases.")),
            (
                sum(abs(t - r) for t, r in misses) / n,
                _("That averages the distances. Labels are only names: every error costs 1."),
            ),
        ],
        _(
            "Find the cases where the two rows differ: {misses}.\n"
            "Each costs 1 and the rest cost 0, so the mean is {errors} / {n} = {answer}."
        ),
        n=n,
        errors=len(misses),
        misses=listed(f"{t} → {r}" for t, r in misses),
    )


def baseline(dice: Random) -> Problem | None:
    n = dice.choice([20, 40, 50, 100, 200])
    sizes = three_parts(dice, n)
    if len(set(sizes)) < 3:
        return None
    right = majority_baseline([k for k, size in enumerate(sizes) for _case in range(size)])
    topics = [_("sports"), _("politics"), _("science")]
    return number(
        _("You want to sort news stories by topic. These are the stories that you have.")
        + table(["", *topics], [_("stories"), *sizes]),
        _("The baseline gives the best fixed answer to every story. What is its mean 0-1 loss?"),
        1 - right,
        [
            (right, _("That is its accuracy. The loss is the share that it gets wrong.")),
            (2 / 3, _("That is guessing at random. The baseline bets on the largest class.")),
            (
                min(sizes) / n,
                _("That is the smallest class alone. It also misses all of the middle one."),
            ),
            (n - max(sizes), _("That is the number of errors. Divide by all {n} stories.")),
        ],
        _(
            "The largest class is {topic}, with {largest} of the {n} stories.\n"
            "Always answering that is wrong on the other {errors}: {errors} / {n} = "
            "{answer}."
        ),
        n=n,
        topic=topics[sizes.index(max(sizes))],
        largest=max(sizes),
        errors=n - max(sizes),
    )


def expected_loss(dice: Random) -> Problem | None:
    chances = [part / 20 for part in three_parts(dice, 20)]
    species, said = ["setosa", "versicolor", "virginica"], dice.randrange(3)
    others = chances[:said] + chances[said + 1 :]
    return number(
        _("You find an iris. These are the chances that it is of each species.")
        + table(["", *species], [_("probability"), *chances]),
        _("You answer {said}. What is your expected 0-1 loss?"),
        float(expectation(chances[said], 0, 1)),
        [
            (chances[said], _("That is the chance of being right, which costs 0.")),
            (2 / 3, _("Two outcomes of the three cost 1, but they are not equally likely.")),
            (max(others), _("That is one way to be wrong. There are two, and each costs 1.")),
        ],
        _(
            "You pay 0 if it is {said}, and 1 if it is either of the others.\n"
            "Weigh each loss by its probability: {p} × 0 + {a} × 1 + {b} × 1 = {answer}."
        ),
        said=species[said],
        p=chances[said],
        a=others[0],
        b=others[1],
    )


DRILLS = {
    "zero-one": mean_loss,
    "baseline": baseline,
    "expected-error": expected_loss,
    "which-split": which_split,
}
