"""Features as the arrays that the models take."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from own_data.columns.kinds import Kind
from own_data.columns.typed import TypedColumn


class Term(NamedTuple):
    """What one coefficient stands for: a number, or a category against the reference."""

    feature: str
    category: str | None = None
    reference: str | None = None


class Design:
    def __init__(self, features: Iterable[TypedColumn]) -> None:
        self.features = list(features)
        self.numbers, self.categorical, self.texts = (
            [feature for feature in self.features if feature.kind is kind]
            for kind in Kind.features()
        )
        self.tabular = self.numbers + self.categorical
        self.terms = [Term(feature.name) for feature in self.numbers] + [
            Term(feature.name, category, feature.levels[0])
            for feature in self.categorical
            for category in feature.levels[1:]
        ]

    def fills(self, rows: Counts) -> dict[str, float]:
        """What these rows put in a gap: the median of a number, or the commonest category."""
        return {f.name: _typical(f, f.values[rows]) for f in self.tabular if f.gap_count}

    def coded(self, rows: Counts, fills: dict[str, float]) -> Floats:
        """For naive Bayes: the numbers, then a column of codes for each categorical feature."""
        X = np.empty((len(rows), len(self.tabular)), order="F")
        for column, feature in zip(X.T, self.tabular, strict=True):
            feature.values.take(rows, out=column, mode="clip")  # The default mode makes a copy.
            if feature.name in fills:
                column[np.isnan(column)] = fills[feature.name]
        return X

    def one_hot(self, coded: Floats) -> Floats:
        """For logistic regression: a column for each term."""
        if not self.categorical:
            return coded
        numbers, codes = np.split(coded.T, [len(self.numbers)])
        levels = (np.arange(1, len(feature.levels))[:, None] for feature in self.categorical)
        return np.vstack([numbers, *map(np.equal, codes, levels)]).T


def _typical(feature: TypedColumn, values: Floats) -> float:
    known = values[~np.isnan(values)]
    if not len(known):
        return 0
    if feature.kind is Kind.NUMBER:
        return float(np.median(known))
    sizes = np.bincount(known.astype(np.int64))
    # The first by name wins a tie, as in scikit-learn.
    return float(min(np.flatnonzero(sizes == sizes.max()).tolist(), key=feature.levels.__getitem__))
