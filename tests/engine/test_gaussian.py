import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.naive_bayes import GaussianNB

from engine.naive_bayes import gaussian_density, gaussian_fit


@given(st.floats(-30, 30), st.floats(-30, 30), st.floats(1e-4, 1e4))
def test_the_density_agrees_with_scipy(x, mean, variance):
    expected = norm.pdf(x, mean, variance**0.5)
    assert gaussian_density(x, mean, variance) == pytest.approx(expected, rel=1e-9, abs=1e-300)


def test_the_density_broadcasts_and_has_area_one():
    x = np.linspace(-20, 20, 4001)
    bells = gaussian_density(x, [[0], [3]], [[0.01], [4]])
    assert np.trapezoid(bells, x) == pytest.approx([1, 1])
    assert bells.max() == pytest.approx(3.99, abs=0.005)


@given(st.integers(0, 2**32 - 1), st.integers(2, 5), st.integers(1, 4))
def test_the_fit_agrees_with_scikit_learn(seed, classes, features):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(30, features)), random.choice(list("edcba")[:classes], 30)
    theirs = GaussianNB(var_smoothing=0).fit(X, y)
    expected = theirs.class_prior_, theirs.theta_, theirs.var_
    for ours, right in zip(gaussian_fit(X, y), expected, strict=True):
        assert ours == pytest.approx(right)


def test_large_values_keep_their_variance():
    assert gaussian_fit([[1e9], [1e9 + 1], [1e9 + 2]], [0, 0, 0])[2].item() == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gaussian_density([0, np.nan], 0, 1), "NaN"),
        (lambda: gaussian_density(0, 0, [1, 0]), "above 0"),
        (lambda: gaussian_density(0, 0, np.nan), "NaN"),
        (lambda: gaussian_fit([[np.nan]], [0]), "NaN"),
        (lambda: gaussian_fit([[1], [2]], [0]), "one per row"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
