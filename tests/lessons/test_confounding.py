"""The claims that the lesson on confounding, and its lab, make in words."""

import numpy as np
import pytest
from scipy.special import expit

from engine import roc_auc, weighted_fit
from lessons.confounding.students import SCHOOL, SHIFTS, School, fit_shifts, two_quizzes


def test_the_school_shows_simpsons_paradox():
    assert np.sign(np.diff(SCHOOL.pass_rates)).ravel().tolist() == [1, 1, -1]
    assert SCHOOL.crude.ratio == pytest.approx((116 / 124) / (190 / 70))
    assert SCHOOL.adjusted.ratio == pytest.approx(2)
    assert SCHOOL.crude.p_value < 1e-6 < 0.025 < SCHOOL.adjusted.p_value < 0.035


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
@pytest.mark.parametrize("effect", [0.5, 1, 3])
def test_adjusting_recovers_the_effect_and_a_confounder_needs_both_links(share, effect):
    assert School.expected(share, 20, effect, 100).adjusted.ratio == pytest.approx(effect)
    assert School.expected(share, 1, effect, 100).crude.ratio == pytest.approx(effect)


@pytest.mark.parametrize("effect", [0.5, 3])
def test_pooling_alone_moves_the_ratio_towards_one(effect):
    assert 0 < School.expected(0.5, 20, effect, 500).crude.beta / np.log(effect) < 1


@pytest.mark.parametrize("reference", range(3))
def test_the_reference_changes_no_prediction(reference):
    intercept, *betas = fit_shifts(reference)
    assert betas[reference] == 0
    assert expit(intercept + np.array(betas)) == pytest.approx(SHIFTS[:, 1] / SHIFTS.sum(axis=1))
    assert SHIFTS.sum(axis=0).tolist() == SCHOOL.counts.sum(axis=(0, 1)).tolist()


def test_collinearity_hides_both_coefficients_and_keeps_the_predictions():
    areas, are_significant = [], []
    for X, y in map(two_quizzes, (0, 0.99)):
        beta, errors = weighted_fit(X, y, np.ones(len(y)))
        areas.append(roc_auc(y, X @ beta[1:]))
        are_significant += list(abs(beta / errors)[1:] > 1.96)
    assert areas[0] == pytest.approx(areas[1])
    assert are_significant == [True, True, False, False]
