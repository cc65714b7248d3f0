"""Made-up card payments, and what each remedy for imbalance does to a model of them."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats
from engine.fitting.recalibration import isotonic_regression, platt_scaling
from engine.fitting.weighted import weighted_fit
from engine.imbalance import balanced_weights, shift_prior, smote
from engine.logistic import linear_score, sigmoid

ROWS, PREVALENCE = 5000, 0.02
COST_FP, COST_FN = 5, 95
_FRAUD_CENTRE = np.array([1.8, 1.4])


class Part(IntEnum):
    TRAINING = 0
    VALIDATION = 1
    TEST = 2


class Remedy(IntEnum):
    NONE = 0
    WEIGHTS = 1
    OVERSAMPLING = 2
    UNDERSAMPLING = 3
    SMOTE = 4


class Repair(IntEnum):
    NONE = 0
    PRIOR = 1
    PLATT = 2
    ISOTONIC = 3


class Payments(NamedTuple):
    X: Floats
    y: Counts


@cache
def _scatter(part: Part) -> Floats:
    return np.random.RandomState(33 + part).normal(size=(ROWS, len(_FRAUD_CENTRE)))


def payments(part: Part, prevalence: float = PREVALENCE) -> Payments:
    """The frauds come first. Each class looks the same at any prevalence."""
    y = (np.arange(ROWS) < round(ROWS * prevalence)).astype(np.int64)
    return Payments(_scatter(part) + np.outer(y, _FRAUD_CENTRE), y)


@lru_cache(maxsize=64)
def fit(remedy: Remedy, prevalence: float = PREVALENCE) -> Floats:
    X, y = payments(Part.TRAINING, prevalence)
    frauds, random = int(y.sum()), np.random.RandomState(0)
    lacking = ROWS - 2 * frauds
    # Copying a row adds 1 to its weight, and dropping it sets its weight to 0.
    weights = np.ones(ROWS)
    match remedy:
        case Remedy.WEIGHTS:
            weights = balanced_weights(y)
        case Remedy.OVERSAMPLING:
            weights += np.bincount(random.randint(frauds, size=lacking), minlength=ROWS)
        case Remedy.UNDERSAMPLING:
            weights[random.choice(np.arange(frauds, ROWS), lacking, replace=False)] = 0
        case Remedy.SMOTE:
            X = np.vstack([X, smote(X[:frauds], lacking)])
            y, weights = np.append(y, np.ones(lacking, np.int64)), np.ones(ROWS + lacking)
    return weighted_fit(X, y, weights).beta


def fit_with_weight(weight: float) -> Floats:
    X, y = payments(Part.TRAINING)
    return weighted_fit(X, y, np.where(y == 1, weight, 1)).beta


def log_odds(beta: Floats, part: Part, prevalence: float = PREVALENCE) -> Floats:
    return linear_score(payments(part, prevalence).X, beta)


def probabilities(
    remedy: Remedy, repair: Repair = Repair.NONE, prevalence: float = PREVALENCE
) -> Floats:
    """For the test payments. A repair learns from the validation payments."""
    beta = fit(remedy, prevalence)
    z = log_odds(beta, Part.TEST, prevalence)
    if repair is Repair.NONE:
        return sigmoid(z)
    if repair is Repair.PRIOR:
        return shift_prior(sigmoid(z), prevalence if remedy is Remedy.NONE else 0.5, prevalence)
    learn = platt_scaling if repair is Repair.PLATT else isotonic_regression
    y = payments(Part.VALIDATION, prevalence).y
    return learn(y, log_odds(beta, Part.VALIDATION, prevalence))(z)
