"""Tables in which there is nothing to learn, and what leaky validation claims to find there."""

from functools import cache

import numpy as np

from engine.metrics import accuracy, apply_threshold
from lessons.validation import study
from lessons.validation.study import MARKERS, PATIENTS, Patients, Pick

FOLDS, VISITS, RETURNING = 5, 5, 30
_STUDIES = 20


def _coin_flips(random: np.random.RandomState, size: int) -> Patients:
    return Patients(random.normal(size=(size, MARKERS)), random.permutation(size) % 2)


def _accuracy(table: Patients, pick: Pick) -> float:
    return accuracy(table.y, apply_threshold(study.held_out(table, [1], FOLDS, pick)[0], 0.5))


@cache
def picking_first_and_inside() -> tuple[float, float]:
    """Mean accuracies over several studies."""
    random = np.random.RandomState(0)
    tables = [_coin_flips(random, PATIENTS) for _study in range(_STUDIES)]
    leaky = [_accuracy(table, study.picked_beforehand(table)) for table in tables]
    return float(np.mean(leaky)), float(np.mean([_accuracy(t, study.best) for t in tables]))


@cache
def splitting_by_visit_and_by_patient() -> tuple[float, float]:
    random, by_visit, by_patient = np.random.RandomState(0), [], []
    for _study in range(_STUDIES):
        X, y = _coin_flips(random, RETURNING).rows(np.repeat(np.arange(RETURNING), VISITS))
        visits = Patients(X + random.normal(0, 0.2, X.shape), y)
        by_patient.append(_accuracy(visits, study.first))  # Each fold takes whole patients.
        by_visit.append(_accuracy(visits.rows(random.permutation(len(y))), study.first))
    return float(np.mean(by_visit)), float(np.mean(by_patient))
