"""The figures that steps show, and that a question needs when it is met alone."""

import re
from itertools import takewhile

import pytest

from coursekit.authoring.markup import Question
from lessons.bayes import figures as bayes
from lessons.scoring_rules import figures as scoring
from tests.support.lessons import blocks, numbers_in


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("intro/zero-one", "3 20 0.15 0.85"),
        ("intro/baseline", "8 12 0.4"),
        ("intro/held-out", "0.15 0.00 0.25 0.40"),
        ("losses/brier", "0.01 0.04 0.36 0.092 0.196 0.226"),
        ("losses/range", "0.25 0.09"),
        ("losses/log-loss", "1.204 2.408 0.693"),
        ("losses/confident", "0.810 0.980 2.303 4.605 13.816"),
        ("losses/ranking", "0.315 0.649 0.929"),
        ("losses/clipping", "34.5 0.966"),
        ("scoring-rules/strictly", "0.7 0.51 0.99 0.3"),
        ("scoring-rules/entropy", "0.611"),
        ("scoring-rules/floor", "0.693"),
        ("scoring-rules/extra", "0.765 0.611 0.154"),
        ("scoring-rules/asymmetry", "1.614 0.637"),
        ("scoring-rules/decomposition", "0.017 0.193 0.210 0.242"),
        ("scoring-rules/real-model", "171 157 3 9 0.338 0.115 64 0.661"),
        ("bayes/test", "18 99 117 15.4"),
        ("bayes/argmax", "0.06 0.12 0.07 0.48"),
        ("bayes/bayes-error", "0.106"),
        ("naive-bayes/fit", "0.481 0.519 −0.072 −0.693 0.048 0.726 0.872 0.544 1.275 0.654"),
        ("naive-bayes/height", "3.99"),
        ("naive-bayes/regions", "46 30 8 6 0.844 0.400"),
        ("naive-bayes/baseline", "101 109 54 36 0.400 0.600"),
        ("naive-bayes/noise", "0.844 0.644 0.867 0.678"),
        ("logistic/why-newton", "1.096 1.099"),
        ("logistic/diverge", "1.44 21.89 0.83 0.35"),
        ("logistic/race", "987 223 26"),
        ("thresholds/right-costs", "0.111"),
        ("naive-bayes/three-classes", "0.911"),
        ("naive-bayes/smoothing", "0.844 0.400"),
        ("naive-bayes/overconfidence", "0.416 1.160"),
        ("naive-bayes/scratch", "8 12 0.026 −1.038 0.697 1.404 0.328 0.208 0.074 0.273 0.8"),
        ("coefficients/odds", "0.75 3"),
        ("coefficients/odds-ratio", "0.923 7.7"),
        ("coefficients/not-probability", "0.9 0.1 2.46 1.11 0.71 0.52 0.45 0.449 0.738"),
        ("coefficients/baseline", "0.667"),
        ("coefficients/table", "10.5 4.8"),
        ("roc/rates", "192 15 37 56 0.602"),
        ("roc/prevalence", "0.872 0.789 0.272"),
        ("roc/report", "0.84 0.93 0.88 0.79 0.60 0.68 0.81 0.76 0.78 0.82 0.83 0.827 0.683 207 93"),
        ("roc/rows", "0.928"),
    ],
)
def test_a_step_shows_its_figures(address, figures, language):
    shown = repr(blocks(address))
    assert set(figures.split()) <= numbers_in(shown) | set(re.findall(r"−[\d.]*\d", shown))


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("intro/memoriser", "0.15 0"),
        ("scoring-rules/expected", "0.7 0.6"),
        ("scoring-rules/refinement", "0.1 0.5 0.9 20 50 70 0.41"),
        ("bayes/prior", "4 6 5.0 1 10"),
        ("bayes/threshold", "0.5 0.2"),
        ("text/alpha", "2 3 0.94 1000"),
        ("roc/prevalence", "0.872 0.789"),
        ("multiclass/weighted", "80 15 5 0.95 0.75 0.25 0.65"),
        ("multiclass/absent", "80 15 5 0.889"),
    ],
)
def test_a_question_has_its_figures_when_it_comes_back_alone(address, figures, language):
    step = blocks(address)
    before = list(takewhile(lambda block: not isinstance(block, Question), step))
    assert set(figures.split()) <= numbers_in([before, step[len(before)].prompt])


@pytest.mark.parametrize(
    ("address", "figures", "name"),
    [
        ("scoring-rules/expected", scoring, "brier60"),
        ("scoring-rules/calibrated", scoring, "frequency2"),
        ("scoring-rules/decomposition", scoring, "corrected_brier"),
        ("bayes/evidence", bayes, "spam_posterior0"),
        ("bayes/optimal", bayes, "matching_error"),
        ("bayes/dimensions", bayes, "combinations10"),
        ("bayes/logs", bayes, "shifted1"),
    ],
)
def test_the_numeric_answers_are_the_engines(address, figures, name):
    question = next(block for block in blocks(address) if isinstance(block, Question))
    right = next(float(option.text) for option in question.options if option.correct)
    assert right == pytest.approx(dict(figures.values())[name], abs=5e-4)
