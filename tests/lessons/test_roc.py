"""The claims of the ROC lab's challenges."""

import pytest

from lessons.labs import Bench
from lessons.roc.figures import model
from lessons.roc.lab import RocLab
from lessons.thresholds.sweep import GRID


def test_catching_90_percent_adds_half_the_recall_for_five_times_the_false_alarms():
    bench = Bench(RocLab())
    is_met = bench.lab.challenges()[0].is_met
    assert [t for t in GRID if is_met(bench.settings | {"threshold": t})] == [0.2]
    before, after = model().counts(0.5), model().counts(0.2)
    assert after.recall / before.recall == pytest.approx(1.5)
    assert round(after.fp / before.fp) == 5


def test_the_prevalence_challenge_names_the_models_auc(language):
    assert f"{model().auc:.3f}" in RocLab().challenges()[1].task
