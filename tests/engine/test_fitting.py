import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn import linear_model, naive_bayes, preprocessing
from sklearn.model_selection import train_test_split

from engine.fitting.mixed_bayes import UNSEEN, MixedNB
from engine.fitting.objectives import AgainstFirstClass
from engine.fitting.ranking import Ranking
from engine.fitting.scaling import Standardiser
from engine.fitting.splits import evenly_spaced, stratified_folds, stratified_split
from engine.fitting.unpenalised import Estimate, fit_unpenalised, variance_inflation
from engine.logistic import Objective
from engine.metrics import apply_threshold, confusion_counts
from engine.thresholds import best_threshold
from tests.support.scikit_learn import logistic_regression


def fit(X, y):
    start = np.zeros((max(y), 1 + np.shape(X)[1]))
    return fit_unpenalised(np.asarray(X, float), np.asarray(y), start, lambda: None)


def test_the_split_is_scikit_learns():
    random = np.random.default_rng(0)
    for _ in range(150):
        sizes = random.choice([4, 5, 5, 10, 15, 49, 77], random.integers(2, 7))
        y = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
        theirs = train_test_split(np.arange(len(y)), test_size=0.3, stratify=y, random_state=42)
        assert [list(rows) for rows in stratified_split(y, 0.3, 42)] == list(map(sorted, theirs))


def test_each_fold_has_its_share_of_each_class():
    y = np.repeat([0, 1], [48, 7])
    folds = stratified_folds(y, 5, 0)
    assert set(np.bincount(folds[y == 0])) == {9, 10}
    assert set(np.bincount(folds[y == 1])) == {1, 2}


def test_evenly_spaced_rows_stand_for_the_rest():
    scores = np.random.default_rng(0).random(20_000)
    y = (np.arange(20_000) % 10 == 0).astype(int)
    rows = evenly_spaced(y, scores, 1000)
    assert list(np.bincount(y[rows])) == [900, 100]
    assert scores[rows].mean() == pytest.approx(scores.mean(), abs=1e-3)
    assert sorted(evenly_spaced(y[:50], scores[:50], 1000)) == list(range(50))


@pytest.mark.parametrize("unit", [1, 1e-200, 1e90])
def test_standardising_matches_in_any_unit(unit):
    X = np.random.default_rng(0).normal(5, 2, (30, 3))
    X[:, 2] = 0.1
    expected = preprocessing.StandardScaler().fit_transform(X)
    assert Standardiser(X * unit).apply(X * unit) == pytest.approx(expected)


def test_a_spread_too_small_for_a_float_divides_nothing_by_zero():
    X = np.array([[0], [0], [0], [0], [5e-324]])
    assert Standardiser(X).apply(X) == pytest.approx(X)


def test_mixed_naive_bayes_joins_scikit_learns_two():
    random = np.random.default_rng(0)
    y, numbers = random.integers(3, size=200), random.normal(size=(200, 2))
    codes = random.integers([2, 4], size=(200, 2))
    bells, shares = (
        naive_bayes.GaussianNB().fit(numbers, y),
        naive_bayes.CategoricalNB().fit(codes, y),
    )
    X = np.hstack([numbers, codes])
    model, bell_logs = MixedNB([2, 4]).fit(X, y), bells.predict_joint_log_proba(numbers)
    expected = bell_logs + shares.predict_joint_log_proba(codes) - shares.class_log_prior_
    assert model.joint_log_likelihood(X) == pytest.approx(expected)
    assert MixedNB([2, 4]).fit(codes, y).predict_proba(codes) == pytest.approx(
        shares.predict_proba(codes)
    )
    X[:, 2:] = UNSEEN
    assert model.joint_log_likelihood(X) == pytest.approx(bell_logs)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_unpenalised_fit_matches(classes):
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 3))
    y = (X @ random.normal(size=(3, classes)) + random.gumbel(size=(300, classes))).argmax(axis=1)
    theirs = logistic_regression(0, tol=1e-10, max_iter=999).fit(X, y).coef_
    expected = theirs if classes == 2 else theirs[1:] - theirs[0]
    assert fit(X, y).coefficients == pytest.approx(expected, abs=1e-5)


def test_the_standard_error_of_a_table_is_woolfs():
    counts = [30, 10, 20, 40]
    estimate = fit(np.repeat([0, 0, 1, 1], counts)[:, None], np.repeat([0, 1, 0, 1], counts))
    assert np.exp(estimate.coefficients.item()) == pytest.approx(6)
    assert estimate.standard_errors.item() == pytest.approx(sum(1 / n for n in counts) ** 0.5)


def separation_by_linear_programming(X, y):
    design, classes = np.column_stack([np.ones(len(X)), X]), np.eye(y.max() + 1)
    margins = np.array(
        [
            np.outer(classes[own] - classes[k], row).ravel()
            for row, own in zip(design, y, strict=True)
            for k in range(len(classes))
            if k != own
        ]
    )
    ones = np.ones(len(margins))
    if linprog(0 * margins[0], -margins, -ones, bounds=(None, None)).status == 0:
        return "complete"
    best = linprog(-margins.sum(axis=0), -margins, 0 * ones, bounds=(-1, 1))
    return "quasi-complete" if best.fun < -1e-6 else None


def test_separation_agrees_with_linear_programming():
    random, kinds = np.random.default_rng(0), []
    for _ in range(120):
        rows, classes = random.integers(12, 60), random.integers(2, 4)
        X = np.column_stack([random.normal(size=rows).round(1), random.random((rows, 2)) < 0.2])
        z = X @ random.normal(size=(3, classes)) * random.choice([1, 3, 20])
        y = np.unique((z + random.gumbel(size=z.shape)).argmax(axis=1), return_inverse=True)[1]
        if y.max():
            found = fit(X, y)
            kinds.append(None if isinstance(found, Estimate) else found.kind)
            assert kinds[-1] == separation_by_linear_programming(X, y)
    assert min(kinds.count(kind) for kind in (None, "complete", "quasi-complete")) >= 10


def test_variance_inflation_singles_out_the_dependent_columns():
    a, b, c = np.random.default_rng(0).normal(size=(3, 100))
    r_squared = linear_model.LinearRegression().fit(np.c_[a, b], a + c).score(np.c_[a, b], a + c)
    assert variance_inflation(np.c_[a + c, a, b])[0] == pytest.approx(1 / (1 - r_squared))
    assert list(variance_inflation(np.c_[a, b, a - b, c]) > 1e6) == [True, True, True, False]


def test_a_ranking_agrees_with_counting_afresh():
    random = np.random.default_rng(0)
    for _ in range(100):
        y, scores = random.integers(2, size=20), random.normal(size=20).round(random.integers(18))
        ranking, costs = Ranking(y, scores), random.integers(1, 6, 2)
        assert ranking.counts(scores[0]) == confusion_counts(y, apply_threshold(scores, scores[0]))
        best = best_threshold(y, scores, *costs)
        assert list(scores >= ranking.cheapest(*costs)) == list(scores >= best)


def test_the_cheapest_threshold_has_no_needless_digits():
    assert Ranking([0, 1], [0.2, 0.73519]).cheapest(1, 1) == 0.73
    assert Ranking([0, 1], [0.7351, 0.73519]).cheapest(1, 1) == 0.73519


def test_the_objective_for_k_classes_is_the_taught_one_when_there_are_two():
    random = np.random.default_rng(0)
    X, y, beta = random.normal(size=(30, 3)), random.integers(2, size=30), random.normal(size=4)
    taught, general = Objective(X, y), AgainstFirstClass(X, y, lambda: None)
    assert general.loss(beta[None]) == pytest.approx(taught.loss(beta))
    assert general.gradient(beta[None])[0] == pytest.approx(taught.gradient(beta))
    assert general.hessian(beta[None]) == pytest.approx(taught.hessian(beta))
