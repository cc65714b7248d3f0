"""Which rows train and which test: at random, by group, or by time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Counts, Floats
from engine.fitting.splits import (
    places_by_group,
    places_in_order,
    stratified_folds,
    stratified_split,
)

SEED = 42
FOLDS = 5
TEST_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Splitter:
    y: Counts
    groups: Counts | None
    times: Floats | None

    def hold_out(self) -> tuple[Counts, Counts]:
        """The training rows and the test rows."""
        if self._places is None:
            return stratified_split(self.y, TEST_SHARE, SEED)
        is_test = self._places > 1 - TEST_SHARE
        return np.flatnonzero(~is_test), np.flatnonzero(is_test)

    def within(self, rows: Counts) -> "Splitter":
        groups = None if self.groups is None else self.groups[rows]
        return Splitter(self.y[rows], groups, None if self.times is None else self.times[rows])

    @cached_property
    def folds(self) -> Counts:
        """Each row's fold. In time there is one more, since the first can only be trained on."""
        if self._places is None:
            return stratified_folds(self.y, FOLDS, SEED)
        return (self._places * (FOLDS if self.times is None else FOLDS + 1)).astype(np.int64)

    def rounds(self) -> Iterator[tuple[int, Counts, Counts]]:
        """Each fold, the rows to train on for it, and its own. Training needs every class."""
        for fold in np.flatnonzero(np.bincount(self.folds)).tolist():
            train = np.flatnonzero(self.folds != fold if self.times is None else self.folds < fold)
            if np.bincount(self.y[train], minlength=self.y.max() + 1).all():
                yield fold, train, np.flatnonzero(self.folds == fold)

    @cached_property
    def _places(self) -> Floats | None:
        if self.times is None:
            return None if self.groups is None else places_by_group(self.y, self.groups, SEED)
        if self.groups is None:
            return places_in_order(self.times)
        beginnings = np.full(self.groups.max() + 1, np.inf)
        np.minimum.at(beginnings, self.groups, self.times)
        return places_in_order(beginnings[self.groups])
