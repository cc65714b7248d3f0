import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import naive_bayes

from engine import datasets
from engine.discrete_bayes import (
    BernoulliNB,
    MultinomialNB,
    weight_of_evidence,
    word_shares,
    word_weights,
)
from engine.metrics import confusion_counts

variants = pytest.mark.parametrize("variant", [MultinomialNB, BernoulliNB])
seeds = st.integers(0, 2**32 - 1)
alphas = st.sampled_from([1e-3, 0.5, 1, 30])


def documents(seed, classes, words):
    random = np.random.default_rng(seed)
    y = np.concatenate([np.arange(classes), random.integers(classes, size=20)])
    return random.poisson(0.7, (len(y), words)), 7 - 3 * y, random.poisson(0.7, (5, words))


@variants
@given(seeds, st.integers(2, 5), st.sampled_from([1, 2, 7, 3000]), alphas)
def test_it_agrees_with_scikit_learn(variant, seed, classes, words, alpha):
    X, y, X_new = documents(seed, classes, words)
    ours = variant(alpha).fit(X, y)
    theirs = getattr(naive_bayes, variant.__name__)(alpha=alpha).fit(X, y)
    assert_array_equal(ours.classes_, theirs.classes_)
    assert_allclose(np.log(ours.theta_), theirs.feature_log_prob_, atol=1e-12)
    assert_allclose(ours.predict_proba(X_new), theirs.predict_proba(X_new), atol=1e-8)


@variants
@given(seeds, alphas)
def test_the_weights_add_up_to_the_lead(variant, seed, alpha):
    X, y, X_new = documents(seed, classes=2, words=6)
    model = variant(alpha).fit(X, y)
    lead = weight_of_evidence(model.priors_) + word_weights(model, X_new[0]).sum()
    assert lead == pytest.approx(np.diff(model.joint_log_likelihood(X_new))[0, 0], abs=1e-9)


def test_the_shares_are_the_limit_of_no_smoothing():
    model = MultinomialNB(1e-12).fit(*documents(0, classes=3, words=30)[:2])
    assert_allclose(word_shares(model.counts_), model.theta_, atol=1e-11)


def test_the_published_topics():
    data = datasets.load("word-counts")
    model = MultinomialNB().fit(data.X_train, data.y_train)
    assert confusion_counts(data.y_test, model.predict(data.X_test)) == (14, 1, 4, 11)
    published = [
        [-1.924, -1.703, -2.162, -1.960, -1.997, -2.582, -3.034, -3.188, -3.108, -2.653],
        [-2.854, -3.112, -3.028, -2.950, -3.112, -1.894, -1.947, -2.064, -1.748, -1.843],
    ]
    assert_allclose(np.log(model.theta_), published, atol=5e-4)


@variants
@pytest.mark.parametrize("alpha", [0, -1, np.nan, np.inf])
def test_a_useless_alpha_is_refused(variant, alpha):
    with pytest.raises(ValueError, match="alpha"):
        variant(alpha)


@variants
@pytest.mark.parametrize(
    ("X", "complaint"), [([[1, np.nan]], "NaN"), ([[1, -1]], "negative"), ([1, 0], "2-D")]
)
def test_what_is_not_a_table_of_counts_is_refused(variant, X, complaint):
    with pytest.raises(ValueError, match=complaint):
        variant().fit(X * 2, [0, 1])
    with pytest.raises(ValueError, match=complaint):
        variant().fit(np.eye(2), [0, 1]).predict(X)


@variants
def test_mismatched_sizes_are_refused(variant):
    with pytest.raises(ValueError, match="2 labels"):
        variant().fit(np.eye(2), [0, 1, 1])
    with pytest.raises(ValueError, match="3 features"):
        variant().fit(np.eye(2), [0, 1]).predict([[1, 0, 0]])
