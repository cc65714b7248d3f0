"""Features as the arrays that the models take. All is decided from the training rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from classroom.study.columns import Feature, Unfit
from engine.arrays import Counts, Floats
from engine.mixed_bayes import UNSEEN
from engine.scaling import Standardiser

_PEEK = 100


class Term(NamedTuple):
    """What one coefficient stands for: a number, or a category against the reference."""

    feature: str
    category: str | None = None
    reference: str | None = None


@dataclass(frozen=True)
class Design:
    numbers: list[Feature]
    categorical: list[Feature]
    """Each has its reference as category 0, and UNSEEN for those that training lacks."""

    @property
    def levels(self) -> list[int]:
        return [len(feature.categories) for feature in self.categorical]

    @property
    def terms(self) -> list[Term]:
        return [Term(feature.name) for feature in self.numbers] + [
            Term(feature.name, category, feature.categories[0])
            for feature in self.categorical
            for category in feature.categories[1:]
        ]

    def standardiser(self, rows: Counts) -> Standardiser:
        return Standardiser(_stack(self.numbers, rows))

    def coded(self, rows: Counts, scaler: Standardiser) -> Floats:
        """For naive Bayes: the standardised numbers, then a column of codes for each category."""
        return np.hstack([scaler.apply(_stack(self.numbers, rows)), _stack(self.categorical, rows)])

    def one_hot(self, coded: Floats) -> Floats:
        """For logistic regression: a column for each term."""
        numbers, codes = np.split(coded, [len(self.numbers)], axis=1)
        flags = [c[:, None] == np.arange(1, n) for c, n in zip(codes.T, self.levels, strict=True)]
        return np.hstack([numbers, *flags])


def _stack(features: list[Feature], rows: Counts) -> Floats:
    return np.array([feature.values[rows] for feature in features]).reshape(-1, len(rows)).T


def make_design(
    features: list[Feature], classes: Counts, train: Counts
) -> tuple[Design, dict[str, Unfit]]:
    """`classes` are the labels as written, before any are merged."""
    design, left_out = Design([], []), {}
    trained = classes[train]
    class_count = len(np.unique(trained))
    for feature in features:
        values = feature.values[train]
        if not feature.categories and len(np.unique(values[:_PEEK])) > class_count:
            design.numbers.append(feature)
            continue
        seen, positions, sizes = np.unique(values, return_inverse=True, return_counts=True)
        if len(seen) == 1:
            left_out[feature.name] = Unfit.CONSTANT
        elif len(seen) == class_count == len(np.unique(trained * len(seen) + positions)):
            left_out[feature.name] = Unfit.COPIES_LABEL
        elif feature.categories or len(seen) == 2:  # A bell curve fits two values badly.
            design.categorical.append(_recoded(feature, seen, sizes))
        else:
            design.numbers.append(feature)
    return design, left_out


def _recoded(feature: Feature, seen: Floats, sizes: Counts) -> Feature:
    """The reference comes first: the lower number, a plain no, or else the commonest."""
    if not feature.categories:
        names, first = [f"{value:.15g}" for value in seen], 0
    else:
        names = [feature.categories[int(value)] for value in seen]
        first = int(sizes.argmax()) if feature.reference is None else feature.reference
    order = [first, *(position for position in range(len(seen)) if position != first)]
    positions = np.searchsorted(seen, feature.values).clip(max=len(seen) - 1)
    codes = np.where(seen[positions] == feature.values, np.argsort(order)[positions], UNSEEN)
    return Feature(feature.name, codes.astype(np.float64), tuple(names[n] for n in order), 0)
