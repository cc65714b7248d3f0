"""How each stored data set is made. `python -m engine.recipes` writes them again."""

from collections.abc import Callable

import numpy as np
from sklearn import datasets
from sklearn.model_selection import train_test_split

from engine.arrays import Counts, Floats
from engine.datasets import FOLDER, Split

SEED = 42


def split(X: Floats, y: Counts, *, stratify: bool = False) -> Split:
    strata = y if stratify else None
    return Split(*train_test_split(X, y, test_size=0.3, random_state=SEED, stratify=strata))


def two_features() -> Split:
    X, y = datasets.make_classification(
        n_samples=300,
        n_features=2,
        n_informative=2,
        n_redundant=0,
        flip_y=0.05,
        class_sep=0.8,
        random_state=SEED,
    )
    return split(X, y)


def twenty_features() -> Split:
    X, y = datasets.make_classification(
        n_samples=1000,
        n_features=20,
        n_informative=15,
        n_redundant=5,
        weights=[0.7, 0.3],
        flip_y=0.05,
        random_state=SEED,
    )
    return split(X, y)


def iris_lengths() -> Split:
    """Sepal length and petal length, from the iris data of Anderson and Fisher."""
    X, y = datasets.load_iris(return_X_y=True)
    return split(X[:, [0, 2]], y, stratify=True)


def rings() -> Split:
    """Equal means and unequal spreads: only a curved boundary works."""
    X, y = datasets.make_circles(n_samples=200, noise=0.12, factor=0.35, random_state=SEED)
    return split(2 * X, y, stratify=True)


def crossed() -> Split:
    """Classes that differ only in how their features correlate, which naive Bayes cannot see."""
    random = np.random.RandomState(SEED)
    y = np.repeat([0, 1], 200)
    along, across = random.uniform(-2, 2, 400), random.normal(scale=0.15, size=400)
    X = np.column_stack([along + across, np.where(y, 1, -1) * (along - across)])
    return split(X, y, stratify=True)


RECIPES: dict[str, Callable[[], Split]] = {
    "two-features": two_features,
    "twenty-features": twenty_features,
    "iris-lengths": iris_lengths,
    "rings": rings,
    "crossed": crossed,
}

if __name__ == "__main__":
    for name, recipe in RECIPES.items():
        np.savez(FOLDER / f"{name}.npz", **recipe()._asdict())
