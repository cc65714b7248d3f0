"""Unsound answers that come close to a sound one fail, whatever luck they have."""

import numpy as np
import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import Reference
from tests.support.answers import answer


def failed_groups(exercise_id, source, seed):
    names, results = {}, {}
    exec(source, names)
    np.random.seed(seed)
    for group in Reference(all_exercises()[exercise_id], seed).groups:
        for judged in group.cases:
            if judged.case not in results:
                results[judged.case] = judged.case.evaluate(names)
            if judged.mismatch(results[judged.case]):
                yield group.id


@pytest.mark.parametrize(("ends", "passes"), [("2.5, 97.5", 1), ("5, 95", 0), ("0.5, 99.5", 0)])
def test_only_a_95_percent_bootstrap_passes(ends, passes):
    source = answer("compare-models", "resampled_rows", ("2.5, 97.5", ends))
    for seed in range(6):
        failed = set(failed_groups("compare-models", source, seed))
        assert not failed if passes else "level" in failed


def test_probabilities_that_keep_a_mild_class_weight_fail():
    edits = ('"balanced"', "{0: 1, 1: 3}"), ("p = odds / (1 + odds)", "p = said")
    source = answer("rare-fraud", "weighted", *edits)
    assert next(failed_groups("rare-fraud", source, 0)) == "probabilities"
