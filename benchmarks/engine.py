"""The engine beside scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import linear_model, metrics, naive_bayes

from benchmarks.timing import Row, seconds, side_by_side, versus
from engine.curves import roc_auc
from engine.logistic import LogisticRegression, sigmoid
from engine.metrics import confusion_counts
from engine.naive_bayes import GaussianNB


def rows() -> Iterator[Row]:
    for size, repeats in ((1_000, 30), (1_000_000, 3)):
        yield from _at_size(size, repeats)


def _at_size(size: int, repeats: int) -> Iterator[Row]:
    random = np.random.default_rng(size)
    X = random.normal(size=(size, 10))
    scores = sigmoid(X @ random.normal(size=10))
    y, predicted = (random.random(size) < scores).astype(int), (scores >= 0.5).astype(int)
    newton = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-8)
    pairs = {
        "Confusion matrix": (
            lambda: confusion_counts(y, predicted),
            lambda: metrics.confusion_matrix(y, predicted),
        ),
        "ROC and AUC": (lambda: roc_auc(y, scores), lambda: metrics.roc_auc_score(y, scores)),
        "Gaussian NB, fit and predict": (
            lambda: GaussianNB().fit(X, y).predict_proba(X),
            lambda: naive_bayes.GaussianNB().fit(X, y).predict_proba(X),
        ),
        "Logistic fit": (lambda: LogisticRegression(l2=1).fit(X, y), lambda: newton.fit(X, y)),
    }
    for name, pair in pairs.items():
        ours, theirs = side_by_side(repeats, *(partial(seconds, work) for work in pair))
        yield versus(f"{name}, {size:,} rows", ours, "scikit-learn", theirs)
