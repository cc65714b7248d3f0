"""How each stored data set is made. `python -m engine.recipes` writes them again."""

from collections.abc import Callable
from functools import partial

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


def bundled(load: Callable[..., tuple[Floats, Counts]]) -> Split:
    """One of the real data sets that come with scikit-learn. docs/data.md gives their credits."""
    return split(*load(return_X_y=True), stratify=True)


def iris_lengths() -> Split:
    """Sepal length and petal length."""
    X_train, X_test, y_train, y_test = bundled(datasets.load_iris)
    return Split(X_train[:, [0, 2]], X_test[:, [0, 2]], y_train, y_test)


def one_cloud_each() -> Split:
    """Standardised, and not split: the training and test rows are the same 200."""
    X, y = datasets.make_classification(
        n_samples=200,
        n_features=2,
        n_informative=2,
        n_redundant=0,
        n_clusters_per_class=1,
        flip_y=0.1,
        class_sep=1.5,
        random_state=SEED,
    )
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    return Split(X, X, y, y)


def word_counts() -> Split:
    """Counts of five technology words and five sports words, in 50 documents on each topic."""
    X = np.random.RandomState(SEED).poisson(1, size=(100, 10)).astype(np.float64)
    X[:50, :5] *= 3
    X[50:, 5:] *= 3
    return split(X, np.repeat([0, 1], 50), stratify=True)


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
    "one-cloud-each": one_cloud_each,
    "word-counts": word_counts,
    "iris": partial(bundled, datasets.load_iris),
    "wine": partial(bundled, datasets.load_wine),
    "digits": partial(bundled, datasets.load_digits),
    "breast-cancer": partial(bundled, datasets.load_breast_cancer),
    "rings": rings,
    "crossed": crossed,
}

if __name__ == "__main__":
    for name, recipe in RECIPES.items():
        np.savez_compressed(FOLDER / f"{name}.npz", **recipe()._asdict())
