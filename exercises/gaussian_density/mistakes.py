import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Floats
from exercises._shared.bell_mistakes import BELL, Step

MISTAKES = Mistakes(BELL)
ROOT_TWO_PI = float(np.sqrt(2 * np.pi))


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def square_root_misplaced(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) / ROOT_TWO_PI


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def two_pi_dropped(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) * ROOT_TWO_PI


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def variance_outside_root(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) / np.sqrt(variance)


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def height_not_bracketed(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) * variance


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def mean_ignored(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, 0, variance)


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def log_density_returned(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return np.log(right(x, mean, variance))


@MISTAKES.swap("gaussian_density", see="naive-bayes/density")
def pi_rounded(right: Step, x: Floats, mean: Floats, variance: Floats) -> Floats:
    return right(x, mean, variance) * float(np.sqrt(np.pi / 3.14))
