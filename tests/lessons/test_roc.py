"""The claims of the ROC lab's challenges."""

import pytest

from coursekit.authoring.labs import LabState
from lessons._shared.sweep import GRID
from lessons.roc.figures import model
from lessons.roc.lab import RocLab


def test_catching_90_percent_adds_half_the_recall_for_five_times_the_false_alarms():
    state = LabState(RocLab())
    is_met = state.lab.challenges()[0].is_met
    assert [t for t in GRID if is_met(state.settings | {"threshold": t})] == [0.2]
    before, after = model().counts(0.5), model().counts(0.2)
    assert after.recall / before.recall == pytest.approx(1.5)
    assert round(after.fp / before.fp) == 5


def test_the_prevalence_challenge_names_the_models_auc(language):
    assert f"{model().auc:.3f}" in RocLab().challenges()[1].task


@pytest.mark.parametrize(("copies", "figures"), [(1, ["0.827", "0.690"]), (10, ["0.914", "0.957"])])
def test_accuracy_stands_beside_its_baseline(copies, figures):
    state = LabState(RocLab())
    state.set("copies", copies)
    row = state.view().tables[1].rows[1]
    assert [name.text for name in row[::2]] == ["Accuracy", "Baseline"]
    assert row[1::2] == figures


def test_a_nearly_perfect_ranking_is_not_called_perfect():
    state = LabState(RocLab())
    state.set("separation", 4)
    assert "It ranks 99." in state.view().sentence
