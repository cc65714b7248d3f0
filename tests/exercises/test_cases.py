"""The cases must catch wrong answers and accept right ones, whatever the seed."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

from tests.support.answers import answer, compared_exercises
from tests.support.in_process import failing_groups, reference

SEEDS = range(6)
NEAR_MISSES = tomllib.loads(Path(__file__).with_name("near_misses.toml").read_text())
MOST_VALUES_BY_HAND = 45


@pytest.mark.parametrize(
    ("exercise_id", "name"), [(key, name) for key in NEAR_MISSES for name in NEAR_MISSES[key]]
)
def test_a_near_miss_fails_the_group_that_tests_it(exercise_id, name):
    miss = NEAR_MISSES[exercise_id][name]
    source = miss.get("source") or answer(exercise_id, miss["answer"], *miss["edits"])
    for seed in SEEDS:
        trials = [t for t in reference(exercise_id, seed).trials if t.group.id == miss["group"]]
        # It is right on some of them, so it does not fail merely by being broken.
        assert not all(failing_groups(source, [t]) for t in reference(exercise_id, seed).trials)
        assert failing_groups(source, trials), seed


def inputs(group):
    return {repr([np.asarray(v).tolist() for v in case.inputs.values()]) for case in group.cases}


@pytest.mark.parametrize("exercise_id", compared_exercises())
def test_no_group_can_be_passed_from_a_table_of_outputs(exercise_id):
    seen = reference(exercise_id, 0).groups
    for seed in SEEDS[1:]:
        for old, new in zip(seen, reference(exercise_id, seed).groups, strict=True):
            assert inputs(new) - inputs(old), (new.id, seed)


@pytest.mark.parametrize("exercise_id", compared_exercises())
def test_each_group_begins_with_a_case_to_work_by_hand(exercise_id):
    for group in reference(exercise_id, 0).groups:
        values = [v for name, v in group.cases[0].inputs.items() if not name.endswith("_old")]
        assert sum(map(np.size, values)) <= MOST_VALUES_BY_HAND, group.id
