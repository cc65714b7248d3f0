"""Setting rows aside, so that each class keeps its share on both sides."""

import math

import numpy as np

from engine.arrays import Counts, Floats


def stratified_split(y: Counts, test_share: float, seed: int) -> tuple[Counts, Counts]:
    """The training rows and the test rows, for classes numbered from 0.

    They are the rows that scikit-learn's `train_test_split` picks with the same seed.
    """
    random, sizes = np.random.RandomState(seed), np.bincount(y)
    tested = math.ceil(test_share * len(y))
    train_sizes = _apportion(len(y) - tested, sizes, random)
    test_sizes = _apportion(tested, sizes - train_sizes, random)
    shuffled = [np.flatnonzero(y == k)[random.permutation(size)] for k, size in enumerate(sizes)]
    train = np.concatenate([rows[:n] for rows, n in zip(shuffled, train_sizes, strict=True)])
    test = np.concatenate([rows[::-1][:n] for rows, n in zip(shuffled, test_sizes, strict=True)])
    return np.sort(train), np.sort(test)


def _apportion(places: int, sizes: Counts, random: "np.random.RandomState") -> Counts:
    """Whole shares by largest remainder, with lots drawn among equal remainders."""
    exact = sizes / sizes.sum() * places
    shares: Counts = exact.astype(np.int64)
    remainders = exact % 1
    for remainder in np.unique(remainders)[::-1]:
        if spare := places - shares.sum():
            tied = np.flatnonzero(remainders == remainder)
            shares[random.permutation(tied)[:spare]] += 1
    return shares


def stratified_folds(y: Counts, folds: int, seed: int) -> Counts:
    """Each row's fold. The classes are shuffled and dealt out in turn, like cards."""
    shuffled = np.random.RandomState(seed).permutation(len(y))
    fold = np.empty(len(y), np.int64)
    fold[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % folds
    return fold


def places_in_order(keys: Floats | Counts) -> Floats:
    """Each row's place from 0 to 1 when sorted by key. Rows with one key share their middle."""
    _keys, positions, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    places: Floats = (np.cumsum(sizes) - sizes / 2)[positions] / len(keys)
    return places


def places_by_group(y: Counts, groups: Counts, seed: int) -> Floats:
    """Each row's place from 0 to 1. Any cut keeps groups whole, and is about stratified.

    Groups that have the same rarest class are shuffled, and spread over the whole range.
    """
    rarity = np.argsort(np.argsort(-np.bincount(y)))
    rarest = np.zeros(groups.max() + 1, np.int64)
    np.maximum.at(rarest, groups, rarity[y])
    turns, places = np.random.RandomState(seed).permutation(len(rarest)), np.empty(len(y))
    for kind in np.unique(rarest[groups]):
        rows = rarest[groups] == kind
        places[rows] = places_in_order(turns[groups[rows]])
    return places


def evenly_spaced(y: Counts, scores: Floats, size: int) -> Counts:
    """About so many rows that stand for all: each class's scores at evenly spaced ranks."""
    chosen = []
    for k in np.unique(y):
        rows = np.flatnonzero(y == k)
        count = min(math.ceil(size * len(rows) / len(y)), len(rows))
        ranks = ((np.arange(count) + 0.5) * len(rows) / count).astype(np.int64)
        chosen.append(rows[np.argsort(scores[rows])[ranks]])
    return np.concatenate(chosen)
