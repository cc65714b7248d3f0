from collections.abc import Iterator

import numpy as np

from engine import datasets
from engine.arrays import Floats
from engine.fitting.scaling import Standardiser
from engine.metrics import accuracy, majority_baseline
from engine.naive_bayes import GaussianNB

MILLION = 1e6


def _accuracy(train: Floats, test: Floats) -> float:
    data = datasets.load("two-features")
    return accuracy(data.y_test, GaussianNB().fit(train, data.y_train).predict(test))


def values() -> Iterator[tuple[str, float]]:
    data = datasets.load("two-features")
    train, test = (X * np.array([MILLION, 1]) for X in (data.X_train, data.X_test))
    scaler = Standardiser(train)
    yield "baseline", majority_baseline(data.y_test)
    yield "as_given", _accuracy(data.X_train, data.X_test)
    yield "other_unit", _accuracy(train, test)
    yield "standardised", _accuracy(scaler.apply(train), scaler.apply(test))
