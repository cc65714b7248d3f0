"""Made-up customers. Three columns repeat one piece of evidence, which naive Bayes overcounts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from coursekit.authoring.cases import Table
from engine.arrays import Counts, Floats
from engine.fitting.logistic_regression import LogisticRegression
from engine.naive_bayes import GaussianNB

TRAINING, TEST, HIDDEN = 300, 1000, 20_000
COLUMNS = ("visits", "minutes", "pages", "complaints", "price")


class Study(NamedTuple):
    train: Table
    test: Table
    on_test: Floats
    """For each test row: 1 if only logistic regression is right, −1 if only naive Bayes, or 0."""
    truth: float
    """The mean of the same on hidden rows."""
    training_gap: float
    gap_if_fitted_on_test: float

    @property
    def standard_error(self) -> float:
        return _standard_error(self.on_test)


def customers(random: np.random.Generator, size: int) -> tuple[Floats, Counts]:
    left = random.integers(0, 2, size)
    use, complaints, price = random.normal(np.outer([-0.8, 0.9, 0.7], left - 0.5))
    repeats = use + random.normal(0, 0.3, (3, size))
    return np.column_stack([*repeats, complaints, price]).round(2), left


def study(random: np.random.Generator) -> Study:
    """One whose test rows are typical ones, so that a sound interval always covers."""
    train = customers(random, TRAINING)
    gains = _fit_both(*train)
    truth = float(gains(*customers(random, HIDDEN)).mean())
    while True:
        test = customers(random, TEST)
        on_test = gains(*test)
        if abs(on_test.mean() - truth) <= _standard_error(on_test) / 2:
            break
    unsound = float(gains(*train).mean()), float(_fit_both(*test)(*test).mean())
    return Study(_table(*train), _table(*test), on_test, truth, *unsound)


def _fit_both(X: Floats, y: Counts) -> Callable[[Floats, Counts], Floats]:
    models = GaussianNB().fit(X, y), LogisticRegression(l2=1).fit(X, y)

    def gains(X: Floats, y: Counts) -> Floats:
        right: Floats = np.array([model.predict(X) == y for model in models], float)
        return np.diff(right, axis=0).ravel()

    return gains


def _standard_error(values: Floats) -> float:
    return float(values.std() / np.sqrt(len(values)))


def _table(X: Floats, y: Counts) -> Table:
    return Table(**dict(zip(COLUMNS, X.T.copy(), strict=True)), left=y)


# On this one, each unsound approach gives a gap of its own.
SHOWN = study(np.random.default_rng(17))
TABLES = {"train": SHOWN.train, "test": SHOWN.test}
