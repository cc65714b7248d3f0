"""Drills on the confusion matrix and the metrics that are read from it."""

from random import Random

from coursekit.authoring.drills import (
    Problem,
    listed,
    mixed_labels,
    number,
    table,
    tenths,
    twentieths,
)
from coursekit.i18n import translator
from engine.metrics import Confusion, confusion_counts, f_score

_ = translator(__file__)


def _test(dice: Random) -> tuple[Confusion, str]:
    tp, fp, fn = (2 * count for count in dice.sample(range(1, 25), 3))
    counts = Confusion(10 * dice.randint(6, 20), fp, fn, tp)
    return counts, _(
        "A test flags the people that it takes to be ill. These are its results."
    ) + table(["", _("cleared"), _("flagged")], [_("healthy"), counts.tn, fp], [_("ill"), fn, tp])


def _metrics(counts: Confusion, *names: str) -> list[tuple[float, str]]:
    """Other metrics of the same counts, each as a slip."""
    meanings = {
        "precision": _("That is the precision: of the flagged, the share who are ill."),
        "recall": _("That is the recall: of the ill, the share who are flagged."),
        "specificity": _("That is the specificity: of the healthy, the share who are cleared."),
        "accuracy": _("That is the accuracy: of everyone, the share that it gets right."),
        "false_positive_rate": _(
            "That is the false positive rate: of the healthy, the share who are flagged."
        ),
    }
    return [(getattr(counts, name), meanings[name]) for name in names]


def cells(dice: Random) -> Problem | None:
    truth, said = mixed_labels(dice, 10), mixed_labels(dice, 10)
    counts = confusion_counts(truth, said)
    names = [_("true negatives"), _("false positives"), _("false negatives"), _("true positives")]
    asked = dice.randrange(4)
    other = _("That counts the {name}: truly {true}, predicted {said}.")
    cases = [
        case for case, t, s in zip("ABCDEFGHIJ", truth, said, strict=True) if 2 * t + s == asked
    ]
    if not cases:
        return None
    return number(
        _("Here are ten cases. Class 1 is the positive one.")
        + table([_("case"), *"ABCDEFGHIJ"], [_("true"), *truth], [_("predicted"), *said]),
        _("How many {name} are there?"),
        counts[asked],
        [
            (counts[n], other.format(name=names[n], true=n // 2, said=n % 2))
            for n in range(4)
            if n != asked
        ],
        _(
            "Positive or negative is the prediction; true or false says if it was "
            "right.\n"
            "So look for true {true} with predicted {said}: {cases}. That makes {answer}."
        ),
        name=names[asked],
        true=asked // 2,
        said=asked % 2,
        cases=listed(cases),
    )


def precision(dice: Random) -> Problem | None:
    counts, story = _test(dice)
    return number(
        story,
        _("What is its precision?"),
        counts.precision,
        [
            *_metrics(counts, "recall", "accuracy", "specificity"),
            (
                counts.tp / counts.fp,
                _("That divides by the false alarms alone. Divide by everyone who is flagged."),
            ),
        ],
        _(
            "Precision looks at the flagged column: {tp} + {fp} = {flagged} people.\n"
            "The share of them who are ill is {tp} / {flagged} = {answer}."
        ),
        tp=counts.tp,
        fp=counts.fp,
        flagged=counts.flagged,
    )


def row_rates(dice: Random) -> Problem | None:
    counts, story = _test(dice)
    if dice.random() < 0.4:
        return number(
            story,
            _("What is its specificity?"),
            counts.specificity,
            _metrics(counts, "recall", "precision", "false_positive_rate", "accuracy"),
            _(
                "Specificity looks at the healthy row: {tn} + {fp} = {healthy} people.\n"
                "The share of them who are cleared is {tn} / {healthy} = {answer}."
            ),
            tn=counts.tn,
            fp=counts.fp,
            healthy=counts.negatives,
        )
    return number(
        story,
        _("What is its recall?"),
        counts.recall,
        _metrics(counts, "precision", "specificity", "accuracy"),
        _(
            "Recall looks at the ill row: {fn} + {tp} = {ill} people.\n"
            "The share of them who are flagged is {tp} / {ill} = {answer}."
        ),
        fn=counts.fn,
        tp=counts.tp,
        ill=counts.positives,
    )


def f_beta(dice: Random) -> Problem | None:
    p, r, beta = tenths(dice), twentieths(dice), dice.choice([1, 1, 2, 0.5])
    score = f_score(p, r, beta)
    slips = [
        (
            (p + r) / 2,
            _("That is the plain mean. F is a harmonic mean, which stays near the lower one."),
        ),
        (score / (1 + beta**2), _("The factor of 1 + β² = {factor} is missing above the line.")),
    ]
    if beta != 1:
        slips += [
            (
                f_score(r, p, beta),
                _("That leans the wrong way. Below the line, β² multiplies the precision."),
            ),
            (f_score(p, r, beta**0.5), _("That uses β where β² belongs.")),
            (f_score(p, r, 1), _("That is F1, which weighs the two alike. Here β is {beta}.")),
        ]
    return number(
        _("A spam filter has precision P = {p} and recall R = {r}."),
        _("What is its F{beta}?"),
        score,
        slips,
        _(
            "Above the line: (1 + β²) P R = {factor} × {p} × {r} = {top}.\n"
            "Below it: β² P + R = {square} × {p} + {r} = {bottom}.\n"
            "F{beta} = {top} / {bottom} ≈ {answer}."
        ),
        is_rough=True,
        p=p,
        r=r,
        beta=beta,
        square=beta**2,
        factor=1 + beta**2,
        top=(1 + beta**2) * p * r,
        bottom=beta**2 * p + r,
    )


DRILLS = {"four-counts": cells, "precision": precision, "recall": row_rates, "f-beta": f_beta}
