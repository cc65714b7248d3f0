"""A simulated study with few patients and many markers, of which the first four matter."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.optimisers import newton
from engine.logistic import Objective, sigmoid
from engine.losses import log_loss
from engine.validation import k_fold

PATIENTS, NEW_PATIENTS, MARKERS, USED = 60, 2000, 200, 20
TRUE_COEFFICIENTS = np.array([1.5, -1.2, 1.0, -0.8])
LAMBDAS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
SEED = 11


class Patients(NamedTuple):
    X: Floats
    y: Counts

    def rows(self, rows: Counts) -> "Patients":
        return Patients(self.X[rows], self.y[rows])

    def markers(self, columns: Counts) -> "Patients":
        return Patients(self.X[:, columns], self.y)


Pick = Callable[[Patients], Counts]
"""Chooses the markers that a model gets."""


def true_risk(X: Floats) -> Floats:
    log_odds: Floats = X[:, : len(TRUE_COEFFICIENTS)] @ TRUE_COEFFICIENTS
    risk: Floats = sigmoid(log_odds)
    return risk


def simulate(seed: int, size: int = PATIENTS) -> Patients:
    random = np.random.RandomState(seed)
    X = random.normal(size=(size, MARKERS))
    return Patients(X, (random.uniform(size=size) < true_risk(X)).astype(np.int64))


@cache
def patients() -> Patients:
    return simulate(SEED)


@cache
def new_patients(pick: Pick) -> Patients:
    """With only the markers that were picked in the study: all of them would take 3 MB."""
    return simulate(1000, NEW_PATIENTS).markers(pick(patients()))


def first(study: Patients) -> Counts:
    return np.arange(USED)


def best(study: Patients) -> Counts:
    """Those whose means differ most between the classes. This reads the labels."""
    gaps = study.X[study.y == 1].mean(axis=0) - study.X[study.y == 0].mean(axis=0)
    return np.argsort(-np.abs(gaps))[:USED]


def fit(study: Patients, l2: float) -> LogisticRegression:
    return LogisticRegression(l2).fit(*study)


def loss(model: LogisticRegression, study: Patients) -> float:
    return log_loss(study.y, model.predict_proba(study.X)[:, 1])


def held_out(study: Patients, lambdas: Sequence[float], folds: int, pick: Pick) -> Floats:
    """For each λ, each patient's probability from the model that was fitted without their fold."""
    p = np.empty((len(lambdas), len(study.y)))
    for train, test in k_fold(len(study.y), folds):
        kept = study.markers(pick(study.rows(train)))
        X, y = kept.rows(train)
        beta = np.zeros(X.shape[1] + 1)
        # Each fit starts from that of the next stronger penalty, so the lab keeps up with a key.
        for at in np.argsort(lambdas)[::-1]:
            *_earlier, beta = newton(Objective(X, y, lambdas[at]), beta)
            p[at, test] = sigmoid(beta[0] + kept.X[test] @ beta[1:])
    return p


def picked_beforehand(study: Patients) -> Pick:
    """The leak: every fold gets the markers that all the labels chose."""
    columns = best(study)
    return lambda _training_part: columns


@cache
def training_and_new_losses(pick: Pick) -> tuple[Floats, Floats]:
    """At each of the `LAMBDAS`."""
    study, new = patients().markers(pick(patients())), new_patients(pick)
    models = [fit(study, l2) for l2 in LAMBDAS]
    training, later = np.array([[loss(model, each) for model in models] for each in (study, new)])
    return training, later


@cache
def validation_losses(folds: int, pick: Pick, *, leaks: bool = False) -> Floats:
    study = patients()
    pick = picked_beforehand(study) if leaks else pick
    return np.array([log_loss(study.y, p) for p in held_out(study, LAMBDAS, folds, pick)])


@cache
def baseline_loss() -> float:
    """On new patients, of giving everyone the share that was ill in training."""
    new = new_patients(first).y
    return log_loss(new, np.full(len(new), patients().y.mean()))
