"""Features as the arrays that the models take. All is learned from the training rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from engine.fitting.mixed_bayes import UNSEEN
from engine.fitting.scaling import Standardiser
from own_data.analysis.columns import Feature, Unfit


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
    left_out = {f.name: Unfit.CONSTANT for f in features if not np.ptp(f.values[train])}
    varying = [feature for feature in features if feature.name not in left_out]
    copies = [feature.name for feature in varying if _copies(feature.values, classes)]
    if len(copies) < len(varying):  # With nothing else to fit, they are reported as separation.
        left_out |= dict.fromkeys(copies, Unfit.COPIES_LABEL)
    design = Design([], [])
    for feature in (feature for feature in varying if feature.name not in left_out):
        values = feature.values[train]
        # A bell curve fits two values badly.
        if feature.categories or np.isin(values, [values.min(), values.max()]).all():
            design.categorical.append(_recoded(feature, *np.unique(values, return_counts=True)))
        else:
            design.numbers.append(feature)
    return design, left_out


def _copies(values: Floats, classes: Counts) -> bool:
    """Whether each class has one value, all its own."""
    own = np.empty(classes.max() + 1)
    own[classes] = values
    return len(set(own)) == len(own) and bool((own[classes] == values).all())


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
