"""What a study found. It holds no sentences, so it can be shown in either language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts
from engine.intervals import Interval, wald_interval
from own_data.analysis.checks import Checks
from own_data.analysis.design import Design
from own_data.analysis.effects import Effects
from own_data.analysis.labels import Omitted, Target
from own_data.analysis.models import Source
from own_data.analysis.outcomes import Outcome, TwoClasses
from own_data.analysis.split import Splitter
from own_data.columns.doubts import Doubt
from own_data.columns.kinds import Unfit
from own_data.reading.table import Table

MOST_MISTAKES = 5


class Comparison(NamedTuple):
    """Logistic regression's headline metric less that of naive Bayes, on the same test rows."""

    difference: float
    interval: Interval


class Fit(NamedTuple):
    design: Design
    left_out: dict[str, Unfit]
    rare: Omitted
    group: str | None
    time: str | None
    splitter: Splitter
    train: Counts
    test: Counts
    """Positions among the study's rows."""
    unseen: dict[str, int]
    """By feature, the test rows whose category no training row has."""
    folds: dict[int, dict[Source, float]]
    """The headline metric in each fold of all the rows. Empty where one split is ample."""
    threshold_folds: list[int]
    """The folds of the training rows that the thresholds were chosen on."""
    comparison: Comparison | None
    checks: Checks
    incomplete: Omitted
    """The rows that the odds ratios do without."""
    effects: Effects | None
    telling_words: dict[str, list[list[tuple[str, float]]]]
    """For each column of text, and each class."""


@dataclass(frozen=True, eq=False)
class Study:
    table: Table
    label: str
    rows: Counts
    """Those of the table that are used. The target has their classes."""
    gaps: Omitted
    target: Target
    outcomes: dict[Source, Outcome]
    doubts: Sequence[Doubt] = ()
    score: str | None = None
    is_percent: bool = False
    fit: Fit | None = None

    @property
    def could_be_percent(self) -> bool:
        outcome = self.outcomes.get(Source.SCORE)
        if not isinstance(outcome, TwoClasses):
            return False
        return bool(outcome.scores.min() >= 0 and 1 < outcome.scores.max() <= 100)

    @cached_property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.bincount(self.target.y)]

    @property
    def contenders(self) -> dict[Source, Outcome]:
        return {name: o for name, o in self.outcomes.items() if name is not Source.BASELINE}

    @property
    def headline(self) -> str:
        return "auc" if len(self.sizes) == 2 else "accuracy"

    @property
    def ranks_better_than_chance(self) -> Source | None:
        """A model that does. Folds, if any, have more rows to tell by than the test has."""
        if len(self.sizes) > 2:
            return None
        if not (self.fit and self.fit.folds):
            intervals = {s: o.figures["auc"].interval for s, o in self.contenders.items()}
            return next((s for s, ends in intervals.items() if ends and ends.low > 0.5), None)
        folds = self.fit.folds.values()
        means = {source: fmean(fold[source] for fold in folds) for source in self.contenders}
        best = max(means, key=means.__getitem__)
        # Mann and Whitney's variance by luck, doubled since the folds share training rows.
        variance = 2 * (len(self.rows) + 1) / (12 * self.sizes[0] * self.sizes[1])
        return best if wald_interval(means[best], variance**0.5).low > 0.5 else None

    @property
    def groups(self) -> Counts | None:
        """The number of each row's group, if there are any."""
        return self.fit.splitter.groups if self.fit else self.outcomes[Source.SCORE].groups

    @property
    def judged_rows(self) -> Counts:
        """Those of the table that the outcomes are for."""
        return self.rows[self.fit.test] if self.fit else self.rows

    @cached_property
    def worst_mistakes(self) -> dict[Source, Counts]:
        """Positions among the judged rows, the worst first."""
        worst = {}
        for source, outcome in self.contenders.items():
            wrongness = outcome.wrongness
            wrong = np.flatnonzero(wrongness > 0)
            if len(wrong) > MOST_MISTAKES:
                least = np.partition(wrongness[wrong], -MOST_MISTAKES)[-MOST_MISTAKES]
                wrong = wrong[wrongness[wrong] >= least]
            worst[source] = wrong[np.argsort(-wrongness[wrong], kind="stable")[:MOST_MISTAKES]]
        return worst
