"""Signs that a table would flatter any model, or is not a table of cases at all."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from own_data.columns.kinds import Kind
from own_data.columns.typed import TypedColumn
from own_data.reading.spelling import unaccented

NEARLY_THE_ANSWER = 0.95
"""Of each class's rows, on average."""
_FEWEST_TO_TELL = 10
_SAMPLE_OF_A_CLASS = 2_000
_FEW_REPEATS = 0.02
_MOST_CELLS = 10_000
_COUNT_NAME = re.compile(r"n|freq(uency)?|counts?|cases|total|frecuencia|conteo|recuento|casos")


class Checks(NamedTuple):
    giveaways: dict[str, float]
    """Columns that nearly give the answer alone, with the share that they get right."""
    repeats: int
    """Rows that repeat an earlier one, if there are more than chance would explain."""
    counts: str | None
    """The column that seems to say how many cases each row stands for."""


def check(features: list[TypedColumn], rows: Counts, y: Counts) -> Checks:
    tabular = [feature for feature in features if feature.kind is not Kind.TEXT]
    classes = [rows[y == k] for k in range(y.max() + 1)]
    samples = [own[:: 1 + len(own) // _SAMPLE_OF_A_CLASS] for own in classes]
    shares = {}
    if min(map(len, samples)) >= _FEWEST_TO_TELL:
        shares = {feature.name: _alone(feature, samples) for feature in tabular}
    giveaways = {name: share for name, share in shares.items() if share >= NEARLY_THE_ANSWER}
    return Checks(giveaways, _repeats(features, rows, y), _counts_column(tabular, rows, y))


def copies_label(feature: TypedColumn, rows: Counts, classes: Counts) -> bool:
    """Whether each class has one value, all its own."""
    for part in (slice(100), slice(None)):  # The first rows nearly always tell.
        values, own = feature.values[rows[part]], np.full(classes.max() + 1, np.nan)
        own[classes[part]] = values
        if not (own[classes[part]] == values).all():
            return False
    return len(set(own)) == len(own)


def _alone(feature: TypedColumn, samples: list[Counts]) -> float:
    """The mean recall of the best simple rule on this column. A gap can tell too."""
    columns = [feature.values[rows] for rows in samples]
    if feature.levels:
        if 5 * len(feature.levels) > sum(map(len, samples)):
            return 0  # A category for every few rows would get them right by luck.
        size = len(feature.levels) + 1
        codes = (np.nan_to_num(values, nan=size - 1).astype(np.int64) for values in columns)
        shares = [np.bincount(own, minlength=size) / len(own) for own in codes]
        return float(np.max(shares, axis=0).sum() / len(samples))
    fills = (-np.inf, np.inf) if feature.gap_count else (0,)
    return max(_by_cuts([np.sort(np.where(np.isnan(c), x, c)) for c in columns]) for x in fills)


def _by_cuts(classes: list[Floats]) -> float:
    """With one cut between each class and the next, in the order of their medians."""
    missed = 0.0
    for low, high in pairwise(sorted(classes, key=lambda values: values[len(values) // 2])):
        above = 1 - low.searchsorted(low, "right") / len(low)
        missed += (above + high.searchsorted(low, "right") / len(high)).min()
    return 1 - missed / len(classes)


def _repeats(features: list[TypedColumn], rows: Counts, y: Counts) -> int:
    """A few coarse columns repeat by chance, which shuffling each of them shows."""
    sizes = _sizes_of_alike([y, *(feature.values for feature in features)], rows)
    found = len(y) - len(sizes)
    if found < max(_FEW_REPEATS * len(y), 2):
        return 0
    is_pasted_again = len(sizes) > _FEWEST_TO_TELL and np.gcd.reduce(sizes) > 1
    if is_pasted_again or any(feature.kind is Kind.TEXT for feature in features):
        return found
    shuffle = np.random.default_rng(0).permutation
    shuffled = [y, *(shuffle(feature.values[rows]) for feature in features)]
    by_chance = len(y) - len(_sizes_of_alike(shuffled, np.arange(len(y))))
    return found if found > 3 * by_chance + _FEWEST_TO_TELL else 0


def _sizes_of_alike(columns: list[Floats | Counts], rows: Counts) -> Counts:
    """How often each different row occurs. The first column is already that of `rows`."""
    hashes = columns[0].astype(np.uint64)
    for column in columns[1:]:
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes ^= (hashes >> np.uint64(29)) ^ (column[rows] + 0.0).view(np.uint64)
        hashes ^= hashes >> np.uint64(32)
    hashes.sort()
    return np.diff(np.flatnonzero(hashes[1:] != hashes[:-1]), prepend=-1, append=len(hashes) - 1)


def _counts_column(features: list[TypedColumn], rows: Counts, y: Counts) -> str | None:
    """In a table of counts, each combination of the other columns has a single row."""
    if len(rows) > _MOST_CELLS or not 2 <= len(features) <= 12:
        return None
    for candidate in (feature for feature in features if feature.kind is Kind.NUMBER):
        values = candidate.values[rows]
        others = [feature.values for feature in features if feature is not candidate]
        if (
            (values >= 0).all()
            and not (values % 1).any()
            and len(_sizes_of_alike([y, *others], rows)) == len(rows)
        ):
            cells = math.prod(len(np.unique(c[rows])) for c in others) * (int(y.max()) + 1)
            is_named = _COUNT_NAME.fullmatch(unaccented(candidate.name))
            if len(rows) >= cells * (0.25 if is_named else 0.9):
                return candidate.name
    return None
