import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from engine.losses import brier_score, log_loss, zero_one_loss

seeded = settings(derandomize=True, max_examples=40, deadline=None)


def columns(first, second):
    rows = st.lists(st.tuples(first, second), min_size=1, max_size=30)
    return rows.map(lambda pairs: [np.array(column) for column in zip(*pairs, strict=True)])


forecasts = columns(st.integers(0, 1), st.floats(1e-6, 1 - 1e-6))
names = st.sampled_from(["setosa", "versicolor", "virginica"])


@seeded
@given(columns(st.integers(-1, 4), st.integers(-1, 4)) | columns(names, names))
def test_zero_one_loss_agrees_with_scikit_learn(data):
    assert zero_one_loss(*data) == pytest.approx(metrics.zero_one_loss(*data))


@seeded
@given(forecasts)
def test_brier_score_agrees_with_scikit_learn(data):
    assert brier_score(*data) == pytest.approx(metrics.brier_score_loss(*data, pos_label=1))


@seeded
@given(forecasts)
def test_it_does_not_matter_which_class_is_positive(data):
    y, p = data
    for loss in (brier_score, log_loss):
        assert loss(y, p) == pytest.approx(loss(1 - y, 1 - p))


@seeded
@given(forecasts)
def test_brier_is_bounded_by_one_and_by_log_loss(data):
    assert 0 <= brier_score(*data) <= min(1, log_loss(*data))


def test_the_landmarks():
    assert (brier_score([1, 0], [1, 0]), brier_score([1, 0], [0, 1])) == (0, 1)
    assert brier_score([1, 0, 0], [0.5] * 3) == 0.25
    assert log_loss([1, 0, 0], [0.5] * 3) == pytest.approx(math.log(2))
    assert log_loss([1, 0], [1, 0]) == pytest.approx(0)
    assert log_loss([1, 0], [0, 1]) == pytest.approx(34.54, abs=0.005)


@pytest.mark.parametrize("loss", [zero_one_loss, brier_score, log_loss])
@pytest.mark.parametrize(
    ("y", "predictions", "complaint"),
    [([], [], "non-empty"), ([0, 1], [1], "one per row"), ([0, 1], [1, math.nan], "NaN")],
)
def test_malformed_input_is_refused(loss, y, predictions, complaint):
    with pytest.raises(ValueError, match=complaint):
        loss(y, predictions)


@pytest.mark.parametrize("loss", [brier_score, log_loss])
@pytest.mark.parametrize(
    ("y", "p", "complaint"),
    [([1], [1.2], "from 0 to 1"), ([1], [-0.1], "from 0 to 1"), ([0.7], [1], "only 0 and 1")],
)
def test_scores_and_swapped_arguments_are_refused(loss, y, p, complaint):
    with pytest.raises(ValueError, match=complaint):
        loss(y, p)
