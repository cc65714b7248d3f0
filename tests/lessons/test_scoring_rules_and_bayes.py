"""The figures of lessons 3 and 4, and the claims in them that are written rather than computed."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import brier_score_loss

from coursekit.authoring.labs import Bench
from coursekit.authoring.markup import Question
from engine.calibration import reliability_curve
from lessons.bayes import figures as bayes
from lessons.bayes.bells import Bells
from lessons.bayes.lab import BayesLab
from lessons.scoring_rules import figures as scoring
from lessons.scoring_rules.forecasts import naive_bayes, simulated
from lessons.scoring_rules.lab import CalibrationLab
from tests.support.lessons import blocks


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("scoring-rules/strictly", "0.7 0.51 0.99 0.3"),
        ("scoring-rules/entropy", "0.611 0.693"),
        ("scoring-rules/kl", "0.765 0.611 0.154"),
        ("scoring-rules/asymmetry", "1.614 0.637"),
        ("scoring-rules/decomposition", "0.017 0.193 0.210 0.242"),
        ("scoring-rules/real-model", "171 157 3 9 0.338 0.115 64 0.661"),
        ("bayes/test", "18 99 117 15.4"),
        ("bayes/argmax", "0.06 0.12 0.07 0.48"),
        ("bayes/bayes-error", "0.106"),
    ],
)
def test_the_lessons_show_their_figures(address, figures, language):
    assert set(figures.split()) <= set(re.findall(r"\d+(?:\.\d+)?", repr(blocks(address))))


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


def test_the_forecasters_brier_scores_are_exact():
    values = dict(scoring.values())
    assert values["ana_brier"] == pytest.approx(brier_score_loss(*scoring.ANA))
    assert values["ben_brier"] == pytest.approx(brier_score_loss(*scoring.BEN))


@pytest.mark.parametrize(
    ("name", "said", "seen"),
    [("A", 0.7, 0.9), ("B", 0.95, 0.95), ("C", 0.85, 0.65), ("C", 0.15, 0.35)],
)
def test_the_three_shapes_are_as_described(name, said, seen):
    forecasts = simulated(scoring.MANY_DAYS).forecasts(scoring.SHAPES[name])
    curve = reliability_curve(*forecasts, scoring.BINS)[:2]
    assert np.interp(said, *curve) == pytest.approx(seen, abs=0.025)


def test_the_simulated_forecaster_is_best_as_it_is():
    assert CalibrationLab().best_confidence(0) == 1


def test_confidence_changes_no_label():
    labels = [naive_bayes().forecasts(confidence).p >= 0.5 for confidence in (0.1, 0.2, 1, 3)]
    assert all((each == labels[0]).all() for each in labels)


def test_boundaries_and_errors_match_their_closed_forms():
    assert bayes.RARE.boundaries() == pytest.approx([5 + 0.32 * np.log(9)], abs=1e-3)
    reach = np.sqrt(2 * np.log(3) / (0.4**-2 - 1.2**-2))
    assert bayes.NESTED.boundaries() == pytest.approx([5 - reach, 5 + reach], abs=1e-3)
    cut = 5 - 0.32 * np.log(4)
    error = (stats.norm.sf(cut, 4, 0.8) + stats.norm.cdf(cut, 6, 0.8)) / 2
    assert bayes.EVEN.error(0.2) == pytest.approx(error, abs=2e-4)


def test_the_grid_holds_the_widest_bells():
    assert Bells(0.5, (7, 7), (1.5, 1.5)).bayes_error == pytest.approx(0.5, abs=1e-5)


@pytest.mark.parametrize(
    "bells",
    [
        Bells(0.04, (4, 5), (1.5, 0.8)),
        Bells(0.02, (4, 5), (1.5, 1.5)),
        Bells(0.02, (6, 7), (1.5, 1.45)),
        Bells(0.04, (6, 7), (1.5, 1.45)),
        Bells(0.98, (5, 5), (0.8, 0.85)),
        Bells(0.4, (5, 5)),
    ],
)
def test_a_class_may_win_only_far_beyond_the_plot(bells):
    winners = set(bells.predict(np.arange(-100, 100, 0.05)))
    assert {k for k in (0, 1) if bells.ever_wins(k)} == winners


def test_the_claims_about_big_and_small_numbers():
    assert 1e6 / 2**30 < 0.001
    assert 0.1**400 == np.exp(-921.0) == 0
    with pytest.raises(OverflowError):
        pow(10.0, 400)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"mean0": 3}, "○ bell is left"),
        ({"mean1": 7}, "▲ bell is right"),
        ({"spread0": 1.5}, "○ bell is too wide"),
        ({"mean0": 4.3, "mean1": 5.5, "spread0": 0.45, "spread1": 0.2}, "▲ bell is too narrow"),
    ],
)
def test_the_lab_says_how_the_bells_miss_the_irises(changes, advice):
    bench = Bench(BayesLab())
    for key, value in {"flowers": 1, **changes}.items():
        bench.set(key, value)
    assert advice in bench.view().sentence
