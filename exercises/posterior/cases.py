import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case, Curve, Group, case
from engine import bayes
from engine.naive_bayes import gaussian_density

REFERENCE = bayes

POSTERIOR = "posterior(priors, likelihoods)"
CLASSIFY = "bayes_classify(priors, likelihoods)"

Problem = tuple[ArrayLike, ArrayLike]


def ask(code: str, problem: Problem) -> Case:
    return case(code, priors=np.array(problem[0], float), likelihoods=np.array(problem[1], float))


def generated(random: Generator, cases: int, classes: int) -> Problem:
    weights = random.choice(9, classes, replace=False) + 1
    likelihoods = random.integers(1, 100, (10 * cases, classes))
    ranked = np.sort(weights * likelihoods)
    untied = likelihoods[ranked[:, -1] > ranked[:, -2]]
    return weights / weights.sum(), untied[:cases] / 100


def rescaled(problem: Problem, factors: ArrayLike) -> Problem:
    return problem[0], np.multiply(problem[1], np.array(factors))


def groups(random: Generator) -> list[Group]:
    # In the first row the prior overrules the likelihood, and in the second it does not.
    two_classes: Problem = [0.8, 0.2], [[0.3, 0.6], [0.1, 0.9], [0.5, 0.2]]
    return [
        Group(
            "posterior",
            [
                ask(POSTERIOR, ([0.3, 0.7], [[0.5, 0.1]])),
                ask(POSTERIOR, ([0.8, 0.2], [[0.3, 0.6], [0.1, 0.9]])),
                ask(POSTERIOR, two_classes),
                *(ask(POSTERIOR, generated(random, *shape)) for shape in ((2, 3), (4, 4), (6, 3))),
            ],
        ),
        Group(
            "densities",
            [
                ask(POSTERIOR, ([0.2, 0.8], [[4, 0.5]])),
                ask(POSTERIOR, ([0.5, 0.3, 0.2], [[0, 2, 7]])),
                ask(POSTERIOR, ([0.2, 0.8], [[3e-20, 1e-20], [1.5, 2.5]])),
                ask(POSTERIOR, rescaled(generated(random, 3, 3), [[10.0], [1e-20], [100.0]])),
            ],
        ),
        Group(
            "classify",
            [
                ask(CLASSIFY, two_classes),
                ask(
                    CLASSIFY, ([0.6, 0.3, 0.1], [[0.1, 0.4, 0.7], [0.0, 2.0, 7.0], [0.3, 0.1, 1.5]])
                ),
                ask(CLASSIFY, rescaled(two_classes, [[1e-20], [1e-20], [10.0]])),
                *(
                    ask(CLASSIFY, generated(random, *shape))
                    for shape in ((20, 2), (20, 3), (30, 5))
                ),
            ],
        ),
    ]


def posterior_of_two_bells() -> Curve:
    x = np.linspace(0, 10, 100)
    bells = gaussian_density(x[:, None], np.array([4.0, 6.0]), np.array(0.64))
    curve = ask(f"np.array({POSTERIOR})[:, 1]", ([0.8, 0.2], bells))
    return Curve(curve, x.tolist(), "x", "P")


PICTURE = posterior_of_two_bells
