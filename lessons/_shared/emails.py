"""Simulated emails. We know how they are made, so there can be as many as an estimate needs."""

from functools import cache

import numpy as np

from engine.arrays import Counts, Floats
from engine.datasets import Split

SPAM_SHARE = 0.4
SET_SIZE = 20
# Chosen so that no email hides another or sits on the lesson's line: they are counted by eye.
TRAINING_SEED, TEST_SEED = 71347, 15047


def draw_emails(count: int, seed: int) -> tuple[Floats, Counts]:
    """Each email's percentage of capital letters and number of links, and 1 if it is spam."""
    random = np.random.RandomState(seed)
    is_spam = random.random_sample(count) < SPAM_SHARE
    capitals = random.normal(np.where(is_spam, 25, 14), 6.5).round().clip(1, 39)
    links = random.binomial(6, np.where(is_spam, 0.6, 0.3))
    return np.column_stack([capitals, links]), is_spam.astype(np.int64)


@cache
def emails() -> Split:
    X_train, y_train = draw_emails(SET_SIZE, TRAINING_SEED)
    X_test, y_test = draw_emails(SET_SIZE, TEST_SEED)
    return Split(X_train, X_test, y_train, y_test)
