"""The engine beside scikit-learn."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn import calibration, linear_model, metrics, naive_bayes

from benchmarks.timing import Row, seconds, side_by_side, versus
from engine import curves, losses, multiclass
from engine.calibration import reliability_curve
from engine.discrete_bayes import BernoulliNB, MultinomialNB
from engine.fitting.logistic_regression import LogisticRegression
from engine.logistic import sigmoid
from engine.metrics import accuracy, confusion_counts, f_beta, precision_recall
from engine.naive_bayes import GaussianNB

Work = Callable[[], object]
FEATURES, CLASSES = 10, 5


def rows(home: Path) -> Iterator[Row]:
    for size, repeats in ((1_000, 30), (1_000_000, 3)):
        for name, pair in _pairs(size).items():
            ours, theirs = side_by_side(repeats, *(partial(seconds, work) for work in pair))
            yield versus(f"{name}, {size:,} rows", ours, "scikit-learn", theirs)


def _pairs(size: int) -> dict[str, tuple[Work, Work]]:
    random = np.random.default_rng(size)
    X, counts = random.normal(size=(size, FEATURES)), random.poisson(1.0, (size, FEATURES))
    p = sigmoid(X @ random.normal(size=FEATURES))
    y, predicted = (random.random(size) < p).astype(int), (p >= 0.5).astype(int)
    kinds, others = random.integers(CLASSES, size=(2, size))
    guesses = np.where(random.random(size) < 0.7, kinds, others)
    # Our fit ends with a gradient no larger than this tolerance.
    newton = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-8)

    def metric(ours: Callable, theirs: Callable, *data: np.ndarray) -> tuple[Work, Work]:
        return partial(ours, *data), partial(theirs, *data)

    def model(ours: type, theirs: type, table: np.ndarray) -> tuple[Work, Work]:
        return (
            lambda: ours().fit(table, y).predict_proba(table),
            lambda: theirs().fit(table, y).predict_proba(table),
        )

    return {
        "Accuracy": metric(accuracy, metrics.accuracy_score, y, predicted),
        "0-1 loss": metric(losses.zero_one_loss, metrics.zero_one_loss, y, predicted),
        "Confusion matrix": metric(confusion_counts, metrics.confusion_matrix, y, predicted),
        "Precision and recall": metric(
            precision_recall,
            partial(metrics.precision_recall_fscore_support, average="binary"),
            y,
            predicted,
        ),
        "F2": metric(partial(f_beta, beta=2), partial(metrics.fbeta_score, beta=2), y, predicted),
        "Brier score": metric(losses.brier_score, metrics.brier_score_loss, y, p),
        "Log loss": metric(losses.log_loss, metrics.log_loss, y, p),
        "Calibration curve": metric(
            partial(reliability_curve, bins=10),
            partial(calibration.calibration_curve, n_bins=10, strategy="uniform"),
            y,
            p,
        ),
        "Multiclass confusion matrix": metric(
            multiclass.confusion_matrix, metrics.confusion_matrix, kinds, guesses
        ),
        "Macro F1": metric(
            partial(multiclass.average_f1, average="macro"),
            partial(metrics.f1_score, average="macro"),
            kinds,
            guesses,
        ),
        "Classification report": metric(
            multiclass.classification_report, metrics.classification_report, kinds, guesses
        ),
        "ROC curve": metric(curves.roc_curve, metrics.roc_curve, y, p),
        "AUC": metric(curves.roc_auc, metrics.roc_auc_score, y, p),
        "Precision-recall curve": metric(
            curves.precision_recall_curve, metrics.precision_recall_curve, y, p
        ),
        "Gaussian NB, fit and predict": model(GaussianNB, naive_bayes.GaussianNB, X),
        "Multinomial NB, fit and predict": model(MultinomialNB, naive_bayes.MultinomialNB, counts),
        "Bernoulli NB, fit and predict": model(BernoulliNB, naive_bayes.BernoulliNB, counts),
        "Logistic fit": (lambda: LogisticRegression(l2=1).fit(X, y), lambda: newton.fit(X, y)),
    }
