import numpy as np
import pytest
from scipy import stats
from scipy.stats.contingency import odds_ratio
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.isotonic import IsotonicRegression
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.class_weight import compute_sample_weight

import engine
from engine.fitting.unpenalised import fit_unpenalised
from tests.support.scikit_learn import logistic_regression


@pytest.fixture(params=range(3))
def rare(request):
    random = np.random.default_rng(request.param)
    y = (random.random(400) < 0.1).astype(int)
    return random.normal(size=(400, 2)) + y[:, None], y


def test_balanced_weights_are_scikit_learns():
    y = list("aabacbaaa")
    assert engine.balanced_weights(y) == pytest.approx(compute_sample_weight("balanced", y))


def test_a_weighted_fit_is_scikit_learns(rare):
    theirs = logistic_regression(0, class_weight="balanced", tol=1e-10).fit(*rare)
    ours = engine.weighted_fit(*rare, engine.balanced_weights(rare[1]))
    assert ours.beta == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], abs=1e-5)


def test_a_weight_counts_as_so_many_copies(rare):
    X, y = rare
    counts = np.arange(len(y)) % 4
    copied = fit_unpenalised(X.repeat(counts, axis=0), y.repeat(counts))
    fit = engine.weighted_fit(X, y, counts)
    assert fit.beta == pytest.approx(copied.coefficients[0], abs=1e-5)
    assert fit.standard_errors == pytest.approx(copied.standard_errors[0], abs=1e-5)


def test_a_shifted_prior_is_bayes_rule_with_the_new_prior():
    likelihoods = [[0.2, 0.7], [0.9, 0.1], [0, 1], [1, 0]]
    old, new = (engine.posterior([1 - prior, prior], likelihoods)[:, 1] for prior in (0.4, 0.03))
    assert engine.shift_prior(old, 0.4, 0.03) == pytest.approx(new)


def test_platt_scaling_is_scikit_learns(rare):
    X, y = rare
    model = logistic_regression(1, class_weight="balanced").fit(X, y)
    theirs = CalibratedClassifierCV(FrozenEstimator(model), method="sigmoid").fit(X, y)
    scores = model.decision_function(X)
    ours = engine.platt_scaling(y, scores)(scores)
    assert ours == pytest.approx(theirs.predict_proba(X)[:, 1], abs=1e-4)


@pytest.mark.parametrize("decimals", [0, 8])
def test_isotonic_regression_is_scikit_learns(rare, decimals):
    scores, y, new = rare[0][:, 0].round(decimals), rare[1], np.linspace(-5, 5, 101)
    theirs = IsotonicRegression(out_of_bounds="clip").fit(scores, y).predict(new)
    assert engine.isotonic_regression(y, scores)(new) == pytest.approx(theirs)


def test_smote_puts_each_row_between_near_neighbours(rare):
    X = rare[0][:12]
    nearest = NearestNeighbors(n_neighbors=2).fit(X).kneighbors(return_distance=False)
    starts, ends = X.repeat(2, axis=0), X[nearest.ravel()]
    rows = engine.smote(X, 30, neighbours=2)
    assert len(np.unique(rows, axis=0)) == 30
    for row in rows:
        by_the_row = np.hypot(*(starts - row).T) + np.hypot(*(ends - row).T)
        assert np.isclose(by_the_row, np.hypot(*(starts - ends).T)).any()


def test_a_tables_interval_is_scipys_and_the_regressions():
    cells = 30, 20, 10, 70
    theirs = odds_ratio(np.reshape(cells, (2, 2)), kind="sample").confidence_interval()
    assert engine.table_interval(*cells) == pytest.approx(theirs)
    fit = engine.weighted_fit([[1], [1], [0], [0]], [1, 0, 1, 0], cells)
    assert engine.table_standard_error(*cells) == pytest.approx(fit.standard_errors[1])


def test_a_step_down_keeps_the_low_end_first():
    expected = np.exp(stats.norm.interval(0.95, -3 * 0.4, 3 * 0.1))
    assert engine.odds_ratio_interval(0.4, 0.1, -3) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: engine.shift_prior(0.5, 0, 0.1), "between 0 and 1"),
        (lambda: engine.shift_prior(1.5, 0.2, 0.1), "from 0 to 1"),
        (lambda: engine.weighted_fit([[0], [1]], [0, 1], [1, -1]), "at least 0"),
        (lambda: engine.weighted_fit([[0], [1]], [0, 1], [1, 0]), "both classes"),
        (lambda: engine.weighted_fit([[0], [1]], [0, 1], [1]), "one per row"),
        (lambda: engine.smote([[1, 2]], 3), "two rows"),
        (lambda: engine.table_interval(3, 0, 1, 2), "above 0"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
