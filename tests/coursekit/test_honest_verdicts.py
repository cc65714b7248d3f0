"""A pass cannot be copied from verdicts, and what a verdict shows reproduces when pasted."""

import numpy as np
import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.pasting import as_python, show
from coursekit.grading.reference import reference_for
from coursekit.sandbox.case import plain
from tests.support.answers import check, compared_exercises

KEEPS_A_LIST = """
gaps = []
def brier_score(y_true, p):
    gaps.extend((p - y_true) ** 2)
    return sum(gaps) / len(gaps)
"""
CHANGES_A_DEFAULT = """
def brier_score(y_true, p, gaps=[]):
    gaps.extend((p - y_true) ** 2)
    return sum(gaps) / len(gaps)
"""
ON_A_GRID = """
import numpy as np
def roc_curve(y_true, scores):
    flagged = scores >= np.linspace(0, 1, 101)[:, None]
    return flagged[:, y_true == 0].mean(axis=1), flagged[:, y_true == 1].mean(axis=1)
"""


def pasted(source, example):
    scope = {"np": np}
    *statements, expression = example.code.split("; ")
    exec("\n".join([source, *example.inputs, *statements]), scope)
    return plain(eval(expression, scope))


def test_a_table_of_every_shown_output_never_passes(sandbox):
    table = {
        repr(plain(list(trial.case.inputs.values()))): trial.expected
        for trial in reference_for(all_exercises()["brier"]).trials
    }
    for _ in range(4):
        source = (
            f"TABLE = {table}\n"
            "def brier_score(y, p):\n    return TABLE.get(repr([y.tolist(), p.tolist()]), 0.25)"
        )
        verdict = check(sandbox, "brier", source)
        assert verdict.status == "failed"
        assert check(sandbox, "brier", source.replace("\n", "\r\n")) == verdict
        scope = {"np": np}
        exec("\n".join(verdict.example.inputs), scope)
        y, p = scope["y_true"], scope["p"]
        table[repr([y.tolist(), p.tolist()])] = float(np.mean((p - y) ** 2))


@pytest.mark.parametrize("source", [KEEPS_A_LIST, CHANGES_A_DEFAULT])
def test_a_result_that_needs_an_earlier_call_shows_that_call(sandbox, source):
    verdict = check(sandbox, "brier", source)
    assert verdict.example.code.count("brier_score(") == 2
    assert show(pasted(source, verdict.example)) == verdict.example.yours
    assert verdict.mistakes == ()


@pytest.mark.parametrize("exercise_id", compared_exercises())
def test_every_input_is_shown_whole_and_exact(exercise_id):
    for case in reference_for(all_exercises()[exercise_id]).confirming(b"").cases:
        for value in case.inputs.values():
            again = eval(as_python(value), {"np": np})
            assert isinstance(again, np.ndarray) == isinstance(value, np.ndarray)
            assert np.asarray(again).dtype.kind == np.asarray(value).dtype.kind
            np.testing.assert_array_equal(again, value)


def test_a_long_result_is_cut_with_a_mark_around_the_difference():
    assert show(list(range(100))).endswith("22, 23, …]")
    assert show(list(range(100)), around=60) == f"[…, {', '.join(map(str, range(48, 72)))}, …]"
    assert show([[1] * 30, [2] * 30]).endswith("1, …], …]")


def test_a_long_curve_is_shown_without_its_repeats(sandbox):
    example = check(sandbox, "roc-curve", ON_A_GRID).example
    assert example.is_reduced
    assert "…" not in example.yours


@pytest.mark.parametrize(
    "ending", ["    return precision, recall", "    raise ValueError(time.perf_counter_ns())"]
)
def test_the_same_error_each_time_is_not_called_unsteady(sandbox, ending):
    source = f"""import time
def precision_recall(y_true, y_pred):
    hits = (y_true * y_pred).sum()
    if y_pred.any() and y_true.any():
        precision, recall = hits / y_pred.sum(), hits / y_true.sum()
        return precision, recall
{ending}
"""
    summary = check(sandbox, "precision-recall", source).summary
    assert summary.startswith("Line 7")
    assert "different results" not in summary
