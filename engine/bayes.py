"""Bayes' rule. Priors have shape (K,), and likelihoods (n, K): one row for each case."""

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Counts, Floats, finite, labels


def posterior(priors: ArrayLike, likelihoods: ArrayLike) -> Floats:
    """P(k | x) = P(k) p(x | k) / p(x), for each case x and class k."""
    scores = joint_scores(priors, likelihoods)
    if not scores.any(axis=1).all():
        raise ValueError("a case that is impossible in every class has no posterior")
    return normalise(scores)


def bayes_classify(priors: ArrayLike, likelihoods: ArrayLike) -> Counts:
    """Each case's most probable class. The evidence is the same for all, so it plays no part."""
    best: Counts = joint_scores(priors, likelihoods).argmax(axis=1)
    return best


def joint_scores(priors: ArrayLike, likelihoods: ArrayLike) -> Floats:
    """Prior times likelihood, for each case and class."""
    priors, likelihoods = finite(priors, "priors", 1), finite(likelihoods, "likelihoods", 2)
    if likelihoods.shape[1] != len(priors):
        raise ValueError(f"likelihoods must have {len(priors)} columns, one per prior")
    if priors.min() < 0 or likelihoods.min() < 0:
        raise ValueError("priors and likelihoods cannot be negative")
    return priors * likelihoods


def normalise(scores: Floats) -> Floats:
    """Divide each row by its sum."""
    evidence: Floats = scores.sum(axis=1, keepdims=True)
    return scores / evidence


def normalise_logs(log_scores: ArrayLike) -> Floats:
    """Turn each row of log scores into probabilities that sum to 1."""
    return normalise(np.exp(shift_rows(np.asarray(log_scores, dtype=np.float64))))


def shift_rows(log_scores: Floats) -> Floats:
    """Make each row's largest value 0. That changes no ratio, and keeps exp() in range."""
    largest: Floats = log_scores.max(axis=1, keepdims=True)
    return log_scores - largest


def error_rate(
    priors: ArrayLike, densities: ArrayLike, x: ArrayLike, predicted: ArrayLike
) -> float:
    """How often a rule errs, given its class and the densities at each point of a fine grid x."""
    scores = joint_scores(priors, densities)
    is_other = labels(predicted, "predicted", len(scores))[:, None] != np.arange(scores.shape[1])
    return float(np.trapezoid(scores.sum(axis=1, where=is_other), finite(x, "x", 1)))


def bayes_error(priors: ArrayLike, densities: ArrayLike, x: ArrayLike) -> float:
    """The lowest error rate that any rule can have."""
    return error_rate(priors, densities, x, bayes_classify(priors, densities))
