"""Made-up card payments. Each feature says how unusual a payment is for its card."""

from typing import NamedTuple

import numpy as np

from coursekit.authoring.cases import Table
from engine.arrays import Counts, Floats
from engine.logistic import sigmoid
from engine.odds_ratios import log_odds

ROWS, PREVALENCE = 5000, 0.03
_FRAUD_CENTRE = {"amount": 1.6, "distance": 1.4, "hour": 0.4, "pace": 1.2}


class Payments(NamedTuple):
    past: Table
    new: Table
    fraud: Counts
    risk: Floats
    """The label of each new payment, and its true probability."""


def payments(random: np.random.Generator) -> Payments:
    past, new = _table(random), _table(random)
    # Bayes' rule, for bell curves of variance 1.
    evidence = sum(centre * (new[name] - centre / 2) for name, centre in _FRAUD_CENTRE.items())
    risk = sigmoid(log_odds(PREVALENCE) + np.asarray(evidence))
    return Payments(past, new.without("fraud"), new["fraud"], risk)


def _table(random: np.random.Generator) -> Table:
    fraud = (random.permutation(ROWS) < ROWS * PREVALENCE).astype(np.int64)
    features = {name: random.normal(fraud * c).round(2) for name, c in _FRAUD_CENTRE.items()}
    return Table(**features, fraud=fraud)


SHOWN = payments(np.random.default_rng(1))
TABLES = {"past": SHOWN.past, "new": SHOWN.new}
