"""Made-up customers. Three columns repeat one piece of evidence, which naive Bayes overcounts."""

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

    @property
    def standard_error(self) -> float:
        return float(self.on_test.std() / np.sqrt(len(self.on_test)))


def customers(random: np.random.Generator, size: int) -> tuple[Floats, Counts]:
    left = random.integers(0, 2, size)
    use, complaints, price = random.normal(np.outer([-0.8, 0.9, 0.7], left - 0.5))
    repeats = use + random.normal(0, 0.3, (3, size))
    return np.column_stack([*repeats, complaints, price]).round(2), left


def study(random: np.random.Generator) -> Study:
    """One whose test rows are not among the unlucky 5%, so that a sound interval covers."""
    train, hidden = customers(random, TRAINING), customers(random, HIDDEN)
    bayes, logistic = GaussianNB().fit(*train), LogisticRegression(l2=1).fit(*train)

    def gains(X: Floats, y: Counts) -> Floats:
        right: Floats = np.array([model.predict(X) == y for model in (bayes, logistic)], float)
        return np.diff(right, axis=0).ravel()

    truth, training_gap = float(gains(*hidden).mean()), float(gains(*train).mean())
    while True:
        test = customers(random, TEST)
        found = Study(_table(*train), _table(*test), gains(*test), truth, training_gap)
        if abs(found.on_test.mean() - truth) <= found.standard_error / 2:
            return found


def _table(X: Floats, y: Counts) -> Table:
    return Table(**dict(zip(COLUMNS, X.T.copy(), strict=True)), left=y)


SHOWN = study(np.random.default_rng(5))
TABLES = {"train": SHOWN.train, "test": SHOWN.test}
