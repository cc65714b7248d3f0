import numpy as np
import pytest
from sklearn import naive_bayes, preprocessing
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import train_test_split

from engine.fitting.mixed_bayes import MixedNB
from engine.fitting.objectives import AgainstFirstClass
from engine.fitting.ranking import Ranking
from engine.fitting.scaling import Standardiser
from engine.fitting.splits import (
    evenly_spaced,
    places_by_group,
    places_in_order,
    stratified_folds,
    stratified_split,
)
from engine.fitting.text_bayes import TextNB, split_words
from engine.logistic import Objective
from engine.metrics import apply_threshold, confusion_counts
from engine.thresholds import best_threshold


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
    model = MixedNB([3, 5]).fit(X, y)
    assert model.joint_log_likelihood(X) == pytest.approx(expected)
    X[:, 2:] = 2, 4  # Categories that it has never met.
    assert model.joint_log_likelihood(X) == pytest.approx(bell_logs)


def test_naive_bayes_on_texts_is_scikit_learns():
    random = np.random.default_rng(0)
    words = ["Win", "win!", "año", "a", "it's", "x_1", "2024", "to-do", *map(str, range(10, 90))]
    texts = np.array([" ".join(random.choice(words, n % 6)) for n in range(60)])
    rows, y = np.append(np.arange(30), [3, 3]), np.arange(32) % 3
    counter = CountVectorizer().fit(texts[rows])
    theirs = naive_bayes.MultinomialNB().fit(counter.transform(texts[rows]), y)
    expected = theirs.predict_joint_log_proba(counter.transform(texts)) - theirs.class_log_prior_
    found = TextNB(split_words(list(texts)), rows, y).log_likelihood(np.arange(60))
    assert found == pytest.approx(expected)


def test_places_keep_ties_and_groups_together_and_spread_a_rare_class():
    assert list(places_in_order(np.array([5, 1, 5, 9]))) == [0.5, 0.125, 0.5, 0.875]
    groups = np.arange(300) // 3
    y = (np.arange(300) % 30 == 0).astype(int)
    places = places_by_group(y, groups, 0)
    assert not np.ptp(places.reshape(-1, 3), axis=1).any()
    assert (y[places > 0.7].sum(), (places > 0.7).sum()) == (3, 90)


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
    taught, general = Objective(X, y), AgainstFirstClass(X, y, 0, lambda: None)
    assert general.loss(beta[None]) == pytest.approx(taught.loss(beta))
    assert general.gradient(beta[None])[0] == pytest.approx(taught.gradient(beta))
    assert general.hessian(beta[None]) == pytest.approx(taught.hessian(beta))
