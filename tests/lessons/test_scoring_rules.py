"""The claims of the lesson `scoring-rules` and its lab."""

import numpy as np
import pytest
from sklearn.metrics import brier_score_loss

from engine.calibration import reliability_curve
from lessons.scoring_rules import figures as scoring
from lessons.scoring_rules.forecasts import naive_bayes, simulated
from lessons.scoring_rules.lab import CalibrationLab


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
