"""Drills on a point of the ROC curve, and on AUC by counting pairs."""

from random import Random

from coursekit.authoring.drills import Problem, added, number
from coursekit.i18n import translator
from engine.curves import roc_auc
from engine.metrics import apply_threshold, confusion_counts
from lessons._shared.scored_cases import cases_table, scored_cases
from lessons.roc.reading import read_curves

_ = translator(__file__)


def point(dice: Random) -> Problem | None:
    labels, scores = scored_cases(dice, 8)
    t = scores[dice.randint(2, 6)]
    counts = confusion_counts(labels, apply_threshold(scores, t))
    if not (counts.fp and counts.tn):
        return None
    return number(
        _("A model has scored eight cases. Class 1 is the positive one.")
        + cases_table(labels, scores),
        _("The threshold {t} gives one point of the ROC curve. What is its FPR?"),
        counts.false_positive_rate,
        [
            (
                counts.recall,
                _("That is the TPR, the point's height. The FPR is about the negatives."),
            ),
            (
                counts.specificity,
                _(
                    "That is the specificity, the negatives that are not flagged. The FPR is 1 "
                    "minus that."
                ),
            ),
            (
                counts.fp / counts.total,
                _("That divides by all eight cases. Divide by the negatives."),
            ),
            (
                1 - counts.precision,
                _("That divides by the flagged cases. Divide by the negatives."),
            ),
        ],
        _(
            "A score of {t} or more is flagged: the first {flagged} cases.\n"
            "That takes in {fp} of the {negatives} negatives: FPR = {fp} / {negatives} = "
            "{answer}."
        ),
        t=t,
        flagged=counts.flagged,
        fp=counts.fp,
        negatives=counts.negatives,
    )


def pairs(dice: Random) -> Problem | None:
    return _auc(*scored_cases(dice, 6))


def ties(dice: Random) -> Problem | None:
    labels, scores = scored_cases(dice, 6)
    for position in dice.sample(range(5), 2):
        scores[position + 1] = scores[position]
    is_mixed = len(set(zip(scores, labels, strict=True))) > len(set(scores))
    return _auc(labels, scores) if is_mixed else None


def _auc(labels: list[int], scores: list[float]) -> Problem | None:
    negatives, positives = (
        [score for score, label in zip(scores, labels, strict=True) if label == k] for k in (0, 1)
    )
    area, count = roc_auc(labels, scores), len(positives) * len(negatives)
    if area == 1:  # There would be nothing to count.
        return None
    wins = [
        len(negatives) * roc_auc([1] + [0] * len(negatives), [score, *negatives])
        for score in positives
    ]
    slips = [
        (1 - area, _("That counts the pairs that the negative wins.")),
        (sum(wins), _("That is the number of pairs won. Divide by all {count} pairs.")),
        (
            sum(wins) / 15,
            _("That divides by all 15 pairs of cases. Only a positive with a negative counts."),
        ),
    ]
    if tied := sum(negatives.count(score) for score in positives):
        slips += [
            (area + tied / 2 / count, _("That counts a tie as a win. It is worth one half.")),
            (area - tied / 2 / count, _("That counts a tie as a loss. It is worth one half.")),
        ]
    return number(
        _("A model has scored six cases. Class 1 is the positive one.")
        + cases_table(labels, scores),
        _("What is the AUC?"),
        area,
        slips,
        _(
            "Pair each positive with each negative: {positives} × {negatives} = {count} "
            "pairs.\n"
            "Count the negatives below each positive, a tie as ½: {wins} = {won}.\n"
            "AUC = {won} / {count} = {answer}."
        ),
        positives=len(positives),
        negatives=len(negatives),
        count=count,
        wins=added(wins),
        won=sum(wins),
    )


DRILLS = {"roc-point": point, "auc": pairs, "auc-ties": ties, "read-roc": read_curves}
