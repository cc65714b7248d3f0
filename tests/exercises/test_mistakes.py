"""How wrong answers are explained. test_every_exercise.py goes through the known mistakes."""

import pytest

from coursekit.authoring.cases import Group, Mistake
from coursekit.compare import Mismatch
from coursekit.grading.describe import mismatch_message
from coursekit.grading.judge import _name_mistakes
from coursekit.grading.reference import Trial
from coursekit.sandbox.case import case
from tests.support.answers import answer, check, slips

STYLE = {"gaussian-nb": "vectorised", "odds-ratio": "with_math"}
RATIO = "math.exp(beta * delta)"


def slip(sandbox, exercise_id, *edits):
    return check(sandbox, exercise_id, answer(exercise_id, STYLE[exercise_id], *edits))


def test_two_mistakes_at_once(sandbox):
    known = slips("gaussian-nb")
    edits = known["sample-variance"]["edits"] + known["prior-not-logged"]["edits"]
    verdict = slip(sandbox, "gaussian-nb", *edits)
    assert [m.id for m in verdict.mistakes] == ["sample-variance", "prior-not-logged"]


def test_a_failure_shows_one_small_input_and_what_it_printed(sandbox):
    verdict = slip(
        sandbox,
        "gaussian-nb",
        *slips("gaussian-nb")["sample-variance"]["edits"],
        (
            "        scores = self",
            "        print('asked about', X.tolist())\n        scores = self",
        ),
    )
    assert verdict.example.inputs == (
        "X = np.array([[1.0], [2.0], [4.0], [7.0], [9.0]])",
        "y = np.array([0, 0, 0, 1, 1])",
        "X_new = np.array([[5.5]])",
    )
    assert (verdict.example.yours, verdict.example.expected) == (
        "[[0.4359, 0.5641]]",
        "[[0.5216, 0.4784]]",
    )
    assert verdict.output == "asked about [[5.5]]"


@pytest.mark.parametrize(
    ("wrong", "observed"),
    [
        (f"-{RATIO}", "sign flipped"),
        (f"100 * {RATIO}", "100 times"),
        (f"{RATIO} + 2", "off by +2"),
        (f"round({RATIO}, 2)", "rounded"),
        (f"{RATIO} / (1 + 1e-6)", "very close"),
        ("4.2", "all get the same one"),
        ("2 ** (beta * delta)", "cause is not clear"),
    ],
)
def test_an_unknown_mistake_is_described_and_not_named(sandbox, wrong, observed):
    verdict = slip(sandbox, "odds-ratio", (RATIO, wrong))
    assert (verdict.status, verdict.mistakes) == ("failed", ())
    assert observed in verdict.message


def test_answers_copied_from_the_examples_are_told_why_they_fail(sandbox):
    verdict = slip(sandbox, "odds-ratio", (RATIO, "{(-0.08, 10): 0.4493}.get((beta, delta))"))
    assert verdict.status == "failed"
    assert "contains 0.4493, a result from the task's example" in verdict.message


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        (("X[y == label]", "X[y == int(label)]"), "labels that are not positions"),
        (("scores(self, X):", "scores(self, X):\n        X = X.clip(-15, 15)"), "so far from"),
        (("1e-9", "0.01"), "different result"),
    ],
)
def test_other_wrong_answers_fail_without_a_false_diagnosis(sandbox, edit, advice):
    verdict = slip(sandbox, "gaussian-nb", edit)
    assert verdict.status != "passed"
    assert verdict.mistakes == ()
    assert advice in verdict.message


@pytest.mark.parametrize(
    "edit",
    [
        ("1e-9", "1e-6"),
        ("np.unique(y)", "np.array(sorted(set(y), key=str))"),
        ("        self.labels =", "        X = X.astype(int)\n        self.labels ="),
        ("np.unique(y)", "np.union1d(y, getattr(self, 'labels', y))"),
    ],
)
def test_answers_that_tidy_inputs_would_let_through(sandbox, edit):
    assert slip(sandbox, "gaussian-nb", edit).status != "passed"


def test_the_part_of_a_tuple_with_the_wrong_shape_is_named():
    trial = Trial(Group("any", []), case("fit(X)"), [[1, 2], [[1], [2], [3]]])
    message = mismatch_message(Mismatch.SHAPE, trial, [[1, 2], [1, 2, 3]])
    assert message == "`fit(X)[1]` has the wrong shape: (3,), where the task needs (3, 1)."


def test_a_ragged_result_is_described_by_the_part_that_is_wrong():
    trial = Trial(Group("any", []), case("split(n)"), [[[1, 2], [0]], [[0], [1, 2]]])
    message = mismatch_message(Mismatch.SHAPE, trial, [[[1], [0]], [[0], [1, 2]]])
    assert message == "`split(n)[0][0]` has the wrong shape: (1,), where the task needs (2,)."
    message = mismatch_message(Mismatch.SHAPE, trial, [[[1, 2], [0]]])
    assert message == "`split(n)` has length 1, where the task needs length 2."


def test_a_cause_that_every_alternative_shares_is_stated_once():
    sure, first, second = (Mistake(name, "", print, "") for name in "abc")
    message = _name_mistakes([(sure, first), (sure, second)], {"a": "A.", "b": "B.", "c": "C."})
    assert message == [
        "A.",
        "Each of these would give your result. See which is yours:\n• B.\n• C.",
    ]
