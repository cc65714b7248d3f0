from numpy.random import Generator

from coursekit.authoring.cases import Curve
from engine import discrete_bayes
from engine.arrays import Counts
from exercises._shared.discrete_bayes_cases import Suite

REFERENCE = discrete_bayes


def documents(random: Generator, size: int, words: int) -> Counts:
    """The first has every word, so that no count of the class is 0."""
    X = random.poisson(random.uniform(0.3, 2, words), (size, words))
    X[0] += 1
    return X


SUITE = Suite(
    discrete_bayes.MultinomialNB,
    documents,
    classes=([[2, 1, 0], [1, 0, 1]], [[1, 4, 2]]),
    queries=[[1, 3, 0], [2, 0, 1], [0, 2, 1], [0, 0, 1]],
    unseen=[
        ([[2, 1, 0], [1, 0, 0], [1, 4, 2]], [0, 0, 1], [[2, 0, 1]]),
        ([[3, 0, 0, 0], [1, 2, 1, 0], [0, 1, 0, 0]], [0, 1, 1], [[1, 1, 0, 2], [0, 0, 0, 0]]),
    ],
    copies=[300, 100, 600],
)
groups = SUITE.groups


def one_word_repeated() -> Curve:
    X, y, _ = SUITE.by_hand()
    return SUITE.curve((X, y, [[4, repeats, 0] for repeats in range(11)]), "x₂")


PICTURE = one_word_repeated
