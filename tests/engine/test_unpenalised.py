import numpy as np
import pytest
from scipy.optimize import linprog

from engine.fitting.separation import Likelihood, separated_pairs
from engine.fitting.unpenalised import fit_unpenalised
from tests.support.scikit_learn import logistic_regression

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def fit(X, y):
    return fit_unpenalised(np.array(X, float), np.asarray(y, int))


def drawn(rows=300, classes=2):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 3))
    z = X @ random.normal(size=(3, classes)) + random.gumbel(size=(rows, classes))
    return X * [1, 30, 0.1] + [0, 50, 1], z.argmax(axis=1)


@pytest.mark.parametrize(("rows", "classes"), [(300, 2), (300, 4), (70_000, 2)])
def test_it_matches_scikit_learn(rows, classes):
    X, y = drawn(rows, classes)
    model = logistic_regression(0, solver="newton-cg", tol=1e-12, max_iter=999).fit(X, y)
    theirs = np.column_stack([model.intercept_, model.coef_])
    expected = theirs if classes == 2 else theirs[1:] - theirs[0]
    assert fit(X, y).coefficients == pytest.approx(expected, abs=1e-5)


def test_the_standard_errors_of_a_table_are_woolfs():
    counts = [30, 10, 20, 40]
    estimate = fit(np.repeat([0, 0, 1, 1], counts)[:, None], np.repeat([0, 1, 0, 1], counts))
    assert np.exp(estimate.coefficients[0]) == pytest.approx([1 / 3, 6])
    variances = [1 / 30 + 1 / 10, sum(1 / n for n in counts)]
    assert estimate.standard_errors[0] ** 2 == pytest.approx(variances)


def separated_by_linear_programming(X, y):
    """Each pair gets a credit of up to 1, which its margin must cover."""
    design, classes = np.column_stack([np.ones(len(X)), X]), np.eye(y.max() + 1)
    pairs = np.nonzero(y != np.arange(len(classes))[:, None])
    margins = np.array(
        [
            np.outer(classes[y[n]] - classes[k], design[n]).ravel()
            for k, n in zip(*pairs, strict=True)
        ]
    )
    count, size = margins.shape
    best = linprog(
        np.append(np.zeros(size), -np.ones(count)),
        np.hstack([-margins, np.eye(count)]),
        np.zeros(count),
        bounds=[(None, None)] * size + [(0, 1)] * count,
    )
    return list(best.x[size:] > 0.5)


def test_the_separated_pairs_are_those_of_linear_programming():
    random, kinds = np.random.default_rng(0), []
    for _ in range(120):
        rows, classes = random.integers(12, 60), random.integers(2, 4)
        X = np.column_stack([random.normal(size=rows).round(1), random.random((rows, 2)) < 0.2])
        z = X @ random.normal(size=(3, classes)) * random.choice([1, 3, 20])
        y = np.unique((z + random.gumbel(size=z.shape)).argmax(axis=1), return_inverse=True)[1]
        if y.max():
            likelihood, expected = (
                Likelihood(X.copy(), y, lambda: None),
                separated_by_linear_programming(X, y),
            )
            assert (
                list(separated_pairs(likelihood, likelihood.origin)[0][~likelihood.is_class])
                == expected
            )
            kinds.append(fit(X, y).separation)
            assert kinds[-1] == (
                "complete" if all(expected) else "quasi-complete" if any(expected) else None
            )
    assert min(kinds.count(kind) for kind in (None, "complete", "quasi-complete")) >= 10


@pytest.mark.parametrize("skew", [1, 3, 5])
@pytest.mark.parametrize("seed", range(5))
def test_separation_on_a_skewed_amount_is_found_and_spares_the_other_column(seed, skew):
    random = np.random.default_rng(seed)
    age = random.normal(40, 10, 3000)
    y = random.random(3000) < 0.75
    spent = np.where(y & (random.random(3000) < 0.9), random.lognormal(5, skew, 3000).round(2), 0)
    found, rest = fit(np.c_[age, spent], y), fit(age[spent == 0, None], y[spent == 0])
    assert (found.separation, list(found.separating[0])) == ("quasi-complete", [False, False, True])
    assert found.coefficients[0, :2] == pytest.approx(rest.coefficients[0])
    assert found.standard_errors[0, :2] == pytest.approx(rest.standard_errors[0])
    spent[np.argmin(y)] = 0.01  # One negative that spent a cent is enough to give it a best fit.
    assert fit(np.c_[age, spent], y).separation is None


@pytest.mark.parametrize("outlier", [1e4, 1e8, 1e12])
def test_an_outlier_on_the_right_side_is_not_separation(outlier):
    X, y = drawn()
    clean = fit(X, y)
    row = [outlier * np.sign(clean.coefficients[0, 1]), 50, 1]
    found = fit(np.vstack([X, row]), np.append(y, 1))
    assert (found.separation, found.collinear.any()) == (None, False)
    assert found.coefficients == pytest.approx(clean.coefficients, rel=1e-4)
    assert found.standard_errors == pytest.approx(clean.standard_errors, rel=1e-2)


@pytest.mark.parametrize("classes", [2, 3])
def test_dependent_columns_spare_the_others(classes):
    X, y = drawn(classes=classes)
    found, clean = fit(np.c_[X, X[:, 0] - 2 * X[:, 1]], y), fit(X, y)
    assert (list(found.collinear), found.separation) == ([True, True, False, True], None)
    assert np.isnan(found.coefficients[:, [1, 2, 4]]).all()
    assert found.coefficients[:, [0, 3]] == pytest.approx(clean.coefficients[:, [0, 3]])
    assert found.standard_errors[:, [0, 3]] == pytest.approx(clean.standard_errors[:, [0, 3]])


def test_nearly_dependent_columns_are_named_and_keep_their_wide_errors():
    X, y = drawn()
    found = fit(np.c_[X, X[:, 1].round()], y)
    assert list(found.collinear) == [False, True, False, True]
    assert found.standard_errors[0, 2] > 30 * fit(X, y).standard_errors[0, 2]


@pytest.mark.parametrize("seed", range(20))
def test_amounts_of_wildly_different_sizes_give_a_result(seed):
    random = np.random.default_rng(seed)
    X = np.c_[random.lognormal(0, 12, 10), random.normal(size=(10, 2))]
    found = fit(X, np.arange(10) % 2)
    assert (np.isnan(found.coefficients) == np.isnan(found.standard_errors)).all()
    assert np.isnan(found.coefficients).any() <= (
        found.separation is not None or found.collinear.any()
    )
