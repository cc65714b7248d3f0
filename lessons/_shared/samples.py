"""The scored cases that the lesson and the lab use."""

from functools import cache
from statistics import NormalDist

import numpy as np

from coursekit.i18n import translator
from engine import datasets
from engine.arrays import Floats
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.scaling import Standardiser
from engine.logistic import sigmoid
from lessons._shared.sweep import Sweep

_ = translator(__file__)

MALIGNANT = 0
"""In scikit-learn's copy of the breast cancer data."""
RADIUS_AND_TEXTURE = [0, 1]
HONEST, FRAUDS = 900, 100
FRAUD_SEPARATION = 2
"""Standard deviations between the two classes' means."""


class Tumours(Sweep):
    def class_names(self) -> tuple[str, str]:
        return _("Benign (true 0)"), _("Malignant (true 1)")


def ten_cases() -> Sweep:
    scores = [0.15, 0.32, 0.48, 0.55, 0.62, 0.71, 0.78, 0.85, 0.91, 0.95]
    return Sweep(np.array([0, 0, 0, 1, 1, 0, 1, 1, 1, 1]), np.array(scores))


@cache
def _malignancy_scores() -> Floats:
    """From two features only. All thirty leave almost no errors to trade."""
    data = datasets.load("breast-cancer")
    train, held_out = data.X_train[:, RADIUS_AND_TEXTURE], data.X_test[:, RADIUS_AND_TEXTURE]
    scaler = Standardiser(train)
    model = LogisticRegression(l2=1).fit(scaler.apply(train), data.y_train == MALIGNANT)
    return sigmoid(model.log_odds(scaler.apply(held_out)))


def tumours() -> Sweep:
    """The held-out tumours, relabelled so that malignant is 1."""
    is_malignant = datasets.load("breast-cancer").y_test == MALIGNANT
    return Tumours(is_malignant.astype(np.int64), _malignancy_scores())


def payments(*, inflated: bool = False) -> Sweep:
    """Two bell curves, scored by Bayes' rule, so that the scores are calibrated.

    Inflated scores leave out the prior, as does a model trained on equal classes.
    """

    def bell(mean: float, size: int) -> list[float]:
        """Evenly spaced quantiles: a sample with no luck in it."""
        return [NormalDist(mean).inv_cdf((rank + 0.5) / size) for rank in range(size)]

    x = np.array(bell(-FRAUD_SEPARATION / 2, HONEST) + bell(FRAUD_SEPARATION / 2, FRAUDS))
    prior_log_odds = 0 if inflated else np.log(FRAUDS / HONEST)
    scores = sigmoid(FRAUD_SEPARATION * x + prior_log_odds)
    return Sweep(np.repeat([0, 1], [HONEST, FRAUDS]), scores)
