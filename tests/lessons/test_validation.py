import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from coursekit.course.concepts import concepts
from lessons.validation import figures, lab, study
from tests.support.drill_oracles import Screen
from tests.support.lessons import settings_that_meet

VALUES = dict(figures.values())


def right_option(problem):
    return next(option.text for option in problem.question.options if option.correct)


def test_picking_inside_the_folds_is_what_a_pipeline_does():
    def mean_gaps(X, y):
        return np.abs(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))

    X, y = study.patients()
    model = make_pipeline(SelectKBest(mean_gaps, k=20), LogisticRegression(tol=1e-8))
    p = cross_val_predict(model, X, y, cv=KFold(5), method="predict_proba")
    ours = study.validation_losses(5, study.best)[study.LAMBDAS.index(1)]
    assert ours == pytest.approx(log_loss(y, p), abs=1e-4)


def test_useless_markers_help_in_training_and_harm_after():
    training, new = figures.losses_by_markers()
    assert np.all(np.diff(training) < 1e-3)
    assert new.argmin() + 1 == VALUES["telling"]
    assert new[-1] > VALUES["baseline"]


def test_the_models_have_the_symptoms_that_the_text_reads():
    assert VALUES["weak_training"] < 0.2 < 1 < VALUES["weak_new"]
    assert VALUES["strong_new"] == pytest.approx(VALUES["baseline"], abs=0.01)
    assert VALUES["best_training"] < VALUES["best_validated"] < VALUES["best_new"]


def test_each_leak_finds_something_in_nothing():
    assert min(VALUES["picked_first"], VALUES["by_visit"]) > 0.75
    assert (VALUES["picked_inside"], VALUES["by_patient"]) == pytest.approx((0.5, 0.5), abs=0.05)


def test_the_mended_lab_looks_worse_and_asks_for_a_stronger_penalty():
    def lambdas(challenge, **fixed):
        met = settings_that_meet(lab.LAB(), challenge, ["lambda"], **fixed)
        return [study.LAMBDAS[int(settings["lambda"])] for settings in met]

    assert lambdas("choose") == [3, 10]
    assert max(lambdas("leak", markers=lab.PICKED_FIRST)) == 3
    assert lambdas("mend", markers=lab.PICKED_INSIDE, folds=10) == [10, 30]


def test_the_remedy_follows_the_losses():
    for problem in map(concepts()["read-losses"].problem, range(100)):
        training, folds, new = Screen(problem).rows[0]
        wanted = "leak" if new - folds > 0.2 else "Strength" if folds - training > 0.2 else "Weaken"
        assert wanted in right_option(problem)


def test_the_leak_is_the_step_that_uses_test_labels_or_the_future():
    rights = {right_option(concepts()["find-leak"].problem(seed)) for seed in range(50)}
    assert {text.split()[0] for text in rights} == {"Kept", "Replaced", "Copied", "Added"}
    assert not any("earlier loans" in text for text in rights)
