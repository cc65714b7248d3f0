import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from engine import datasets
from engine.fitting.logistic_regression import LogisticRegression
from engine.fitting.softmax import SoftmaxRegression
from engine.multiclass import (
    average_f1,
    classification_report,
    confusion_matrix,
    one_against_rest,
)
from tests.support.scikit_learn import logistic_regression

pytestmark = pytest.mark.filterwarnings("ignore:A single label")


@st.composite
def predictions(draw):
    label = st.sampled_from(draw(st.sampled_from([[0, 1, 2], [-4, 3, 7, 10], ["b", "a", "cc"]])))
    return tuple(zip(*draw(st.lists(st.tuples(label, label), min_size=1)), strict=True))


@given(predictions())
def test_the_matrices_match_sklearn(data):
    matrix = confusion_matrix(*data)
    assert matrix.tolist() == metrics.confusion_matrix(*data).tolist()
    theirs = metrics.multilabel_confusion_matrix(*data).reshape(-1, 4)
    assert np.array_equal(one_against_rest(matrix), theirs)


@given(predictions(), st.sampled_from(["macro", "weighted"]))
def test_average_f1_matches_sklearn(data, average):
    expected = metrics.f1_score(*data, average=average, zero_division=0)
    assert average_f1(*data, average) == pytest.approx(expected)


@given(predictions())
def test_weighted_recall_and_micro_f1_are_accuracy(data):
    report = classification_report(*data)
    assert report.weighted.recall == pytest.approx(report.accuracy)
    assert metrics.f1_score(*data, average="micro") == pytest.approx(report.accuracy)


@pytest.mark.parametrize(
    ("y_true", "y_pred", "average", "complaint"),
    [
        ([0, 1], [0], "macro", "2 labels"),
        ([0, np.nan], [0, 1], "macro", "NaN"),
        ([], [], "macro", "empty"),
        ([0, 1], ["0", "1"], "macro", "both hold"),
        ([0, 1], [0, 1], "micro", "average must be"),
    ],
)
def test_bad_labels_are_refused(y_true, y_pred, average, complaint):
    with pytest.raises(ValueError, match=complaint):
        average_f1(y_true, y_pred, average)


def test_logreg_iris():
    data = datasets.load("iris")
    predicted = SoftmaxRegression(l2=1).fit(data.X_train, data.y_train).predict(data.X_test)
    assert confusion_matrix(data.y_test, predicted).tolist() == [[15, 0, 0], [0, 14, 1], [0, 2, 13]]
    report = classification_report(data.y_test, predicted)
    published = [[1, 1, 1, 15], [0.875, 0.933, 0.903, 15], [0.929, 0.867, 0.897, 15]]
    assert np.allclose(report.classes, published, rtol=0, atol=5e-4)
    for average in (report.macro, report.weighted):
        assert average == pytest.approx([0.935, 0.933, 0.933, 45], abs=5e-4)
    assert report.accuracy == pytest.approx(0.933, abs=5e-4)


def sklearn_softmax(X, y, l2):
    model = logistic_regression(l2, solver="newton-cholesky", tol=1e-10)
    return model.fit(X, y)


@pytest.mark.parametrize("name", ["iris", "wine", "digits"])
def test_softmax_matches_sklearn_on_real_data(name):
    data = datasets.load(name)
    ours = SoftmaxRegression(l2=1).fit(data.X_train, data.y_train)
    theirs = sklearn_softmax(data.X_train, data.y_train, l2=1)
    assert np.allclose(ours.coefficients_, theirs.coef_, atol=1e-4)
    assert np.allclose(
        ours.predict_proba(data.X_test), theirs.predict_proba(data.X_test), atol=1e-4
    )


@given(st.integers(0, 2**32 - 1), st.integers(2, 5), st.sampled_from([0, 0.1, 10]))
def test_softmax_stops_where_the_gradient_is_zero(seed, classes, l2):
    random = np.random.default_rng(seed)
    y = np.arange(80) % classes
    X = (random.normal(size=(80, 3)) + y[:, None] / 3 + 5) * [0.01, 1, 30]
    model = SoftmaxRegression(l2).fit(X, y)
    errors = model.predict_proba(X) - np.eye(classes)[y]
    assert np.allclose(errors.sum(axis=0), 0, atol=1e-3)
    assert np.allclose(errors.T @ X + l2 * model.coefficients_, 0, atol=1e-3 * X.max(axis=0))


@pytest.mark.parametrize("l2", [0, 3])
def test_two_classes_give_logistic_regression_with_half_the_penalty(l2):
    X, _, y, _ = datasets.load("two-features")
    scores = SoftmaxRegression(l2).fit(X, y).scores(X)
    expected = LogisticRegression(l2 / 2).fit(X, y).log_odds(X)
    assert np.allclose(scores[:, 1] - scores[:, 0], expected, atol=1e-4)


@pytest.mark.filterwarnings("error")
def test_softmax_survives_separable_classes_a_constant_feature_and_words():
    X = [[x, 0.1, 0] for x in range(6)]
    y = ["c", "c", "a", "a", "b", "b"]
    model = SoftmaxRegression().fit(X, y)
    assert model.predict(X).tolist() == y
    assert np.allclose(model.coefficients_[:, 1:], 0, atol=1e-6)


def test_softmax_refuses_bad_input():
    with pytest.raises(ValueError, match="l2"):
        SoftmaxRegression(-1)
    with pytest.raises(ValueError, match="NaN"):
        SoftmaxRegression().fit([[0], [np.nan]], [0, 1])
    with pytest.raises(ValueError, match="two classes"):
        SoftmaxRegression().fit([[0], [1]], [1, 1])
    with pytest.raises(ValueError, match="2 features"):
        SoftmaxRegression(1).fit([[0], [1]], [0, 1]).predict([[0, 1]])
