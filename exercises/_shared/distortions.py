"""What the mistakes about the ROC curve and about its area have in common."""

import numpy as np

from engine.arrays import Counts, Floats, Labels


def class_sizes(y_true: Counts) -> tuple[int, int]:
    """Negatives, then positives."""
    return int((y_true == 0).sum()), int((y_true == 1).sum())


def places(scores: Floats) -> Counts:
    """Each score's position among the distinct scores, from the lowest."""
    return np.unique(scores, return_inverse=True)[1]


def break_ties(scores: Floats, winners: Labels) -> Floats:
    """Scores in the same order, but with the winners just ahead of those they tied with."""
    return places(scores) + winners.astype(np.float64) / 2


def on_a_grid(scores: Floats) -> Floats:
    """Any usual grid of thresholds sees the cases' scores as this one does."""
    return scores.round(3)
