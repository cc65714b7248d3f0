"""Bayes' rule."""

import numpy as np

from engine.arrays import Floats


def normalise_logs(log_scores: Floats) -> Floats:
    """Turn each row of log scores into probabilities that sum to 1."""
    # Shifting a row changes no ratio in it, and stops exp() rounding it all to 0.
    scores = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))
    probabilities: Floats = scores / scores.sum(axis=1, keepdims=True)
    return probabilities
