import numpy as np
import pytest

from engine.curves import roc_auc
from engine.fitting.logistic_regression import LogisticRegression
from engine.losses import log_loss
from engine.metrics import accuracy, confusion_counts
from engine.naive_bayes import GaussianNB


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: roc_auc([1, 1], [0.2, 0.4]), "both classes"),
        (lambda: roc_auc([0, 1], [0.2, np.nan]), "NaN"),
        (lambda: roc_auc([0, 2], [0.2, 0.4]), "only 0 and 1"),
        (lambda: log_loss([0, 1, 1], [0.2, 0.4]), "one per row"),
        (lambda: accuracy([0, 1], [0]), "one per row"),
        (lambda: GaussianNB().fit([1, 2], [0, 1]), "2-D"),
        (lambda: GaussianNB().fit([[1], [2]], [0, np.nan]), "NaN"),
        (lambda: GaussianNB().fit([[1], [2]], [0, 1]).predict([[1, 2]]), "2 features"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_constant_data_gives_the_priors():
    model = GaussianNB().fit([[3], [3], [3], [3]], [0, 0, 0, 1])
    assert model.predict_proba([[3]])[0] == pytest.approx([0.75, 0.25])


def test_separable_and_collinear_data_fit():
    X, y = np.array([[-2, -4], [-1, -2], [1, 2], [2, 4]]), [0, 0, 1, 1]
    log_odds = LogisticRegression().fit(X, y).log_odds(X)
    assert np.isfinite(log_odds).all()
    assert (log_odds > 0).tolist() == [False, False, True, True]


def test_an_empty_denominator_gives_zero():
    counts = confusion_counts([0, 0], [0, 0])
    assert (counts.precision, counts.recall, counts.f1) == (0, 0, 0)
