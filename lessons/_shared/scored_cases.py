"""A handful of scored cases, for the drills on thresholds and on ROC."""

from random import Random

from coursekit.authoring.drills import mixed_labels, table
from coursekit.i18n import translator

_ = translator(__file__)


def scored_cases(dice: Random, count: int) -> tuple[list[int], list[float]]:
    """Labels, and scores from high to low that all differ."""
    scores = sorted((n / 20 for n in dice.sample(range(1, 20), count)), reverse=True)
    labels = mixed_labels(dice, count)
    if sum(labels[: count // 2]) < sum(labels[count // 2 :]):  # Like a model that is some use.
        labels.reverse()
    return labels, scores


def cases_table(labels: list[int], scores: list[float]) -> str:
    header = [_("case"), *"ABCDEFGH"[: len(labels)]]
    return table(header, [_("score"), *scores], [_("true class"), *labels])
