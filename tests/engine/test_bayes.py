import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from engine.bayes import bayes_classify, bayes_error, error_rate, normalise_logs, posterior

seeded = settings(derandomize=True, max_examples=30, deadline=None)
seeds = st.integers(0, 10_000)
X = np.linspace(-10, 12, 4001)


@seeded
@given(seeds, st.integers(1, 6), st.integers(2, 5))
def test_the_posterior_agrees_with_scipy(seed, cases, classes):
    random = np.random.default_rng(seed)
    priors = random.dirichlet(np.ones(classes))
    likelihoods = random.exponential(size=(cases, classes))
    expected = special.softmax(np.log(priors) + np.log(likelihoods), axis=1)
    np.testing.assert_allclose(posterior(priors, likelihoods), expected)
    assert bayes_classify(priors, likelihoods).tolist() == expected.argmax(axis=1).tolist()


@seeded
@given(seeds)
def test_log_scores_of_any_size_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    logs = random.normal(size=(4, 3)) + random.uniform(-1e5, 1e5, (4, 1))
    logs[0, 0] = -np.inf
    np.testing.assert_allclose(normalise_logs(logs), special.softmax(logs, axis=1))


@pytest.mark.parametrize("gap", [0, 0.5, 2])
def test_the_bayes_error_of_two_equal_bells_is_a_normal_tail(gap):
    densities = stats.norm.pdf(X[:, None], [0, gap])
    assert bayes_error([0.5, 0.5], densities, X) == pytest.approx(stats.norm.sf(gap / 2), abs=1e-5)


@seeded
@given(st.floats(0.05, 0.95), st.floats(0.3, 2), st.floats(-3, 5))
def test_no_cut_beats_the_bayes_error(prior, spread, cut):
    problem = [1 - prior, prior], stats.norm.pdf(X[:, None], [0, 2], [1, spread]), X
    assert error_rate(*problem, (cut <= X).astype(int)) >= bayes_error(*problem)


@pytest.mark.parametrize(
    ("likelihoods", "cause"),
    [
        ([[0.1, 0.2, 0.3]], "2 columns"),
        ([0.1, 0.2], "2-D"),
        ([[0.1, np.nan]], "NaN"),
        ([[0.1, -0.2]], "negative"),
        ([[0.1, 0.2], [0, 0]], "impossible in every class"),
    ],
)
def test_bad_input_is_refused_with_its_cause(likelihoods, cause):
    with pytest.raises(ValueError, match=cause):
        posterior([0.5, 0.5], likelihoods)
