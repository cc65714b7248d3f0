"""Mistakes in the Gaussian density that still show in a whole classifier's probabilities."""

from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Floats

Step = Callable[..., Floats]
BELL = Mistakes()


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def square_root_missing(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) + right(mean, mean, variance)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def height_dropped(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) - right(mean, mean, variance)


@BELL.swap("gaussian_log_density", see="naive-bayes/height")
def height_inverted(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) - 2 * right(mean, mean, variance)


def exponent_scaled(
    factor: Floats | float, right: Step, x: Floats, mean: Floats, variance: Floats
) -> Floats:
    peak = right(mean, mean, variance)
    return peak + factor * (right(x, mean, variance) - peak)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def distance_not_squared(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    peak = right(mean, mean, variance)
    return peak + (x - mean) * (right(mean + 1, mean, variance) - peak)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def exponent_not_bracketed(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(variance**2, right, x, mean, variance)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def exponent_sign(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(-1, right, x, mean, variance)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def exponent_not_halved(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(2, right, x, mean, variance)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def variance_as_deviation(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance**2)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def deviation_as_variance(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, np.sqrt(variance))


@BELL.swap("gaussian_log_density", see="naive-bayes/height")
def density_clipped(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return np.minimum(right(x, mean, variance), 0)


@BELL.swap("gaussian_log_density", see="naive-bayes/density")
def variance_squared_in_exponent(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return exponent_scaled(1 / variance, right, x, mean, variance)
