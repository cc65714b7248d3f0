"""Earlier steps can be called where they are supplied, and their source cannot be read."""

import subprocess
import sys

import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.helper import make_helpers

PRYING = """
import inspect, traceback
print(confusion_counts([1, 0, 1], [1, 1, 1]))
try:
    print(inspect.getsource(confusion_counts))
except OSError:
    print("no source")
try:
    confusion_counts([1, 0, 1], [1, 0])
except ValueError:
    print(traceback.format_exc())
"""


def solution(exercise_id):
    return all_exercises()[exercise_id].solution.answer


def own(exercise_id):
    """With the starter's import uncommented."""
    return solution(exercise_id).replace("# from ", "from ")


@pytest.fixture
def check(sandbox, tmp_path):
    def verdict(exercise_id, source, **other_answers):
        for name, text in other_answers.items():
            (tmp_path / f"{name}.py").write_text(text)
        exercise = all_exercises()[exercise_id]
        return Attempt.check(sandbox, exercise, source.encode(), tmp_path / "a.py").verdict()

    return verdict


@pytest.mark.parametrize("in_a_room", [False, True])
def test_a_run_can_call_a_step_but_not_read_it(tmp_path, in_a_room):
    if in_a_room and sys.platform != "linux":
        pytest.skip("rooms need Linux")
    supplied, path = all_exercises()["precision-recall"].supplied, tmp_path / "ana" / "a.py"
    path.parent.mkdir()
    with Sandbox(make_helpers(str(tmp_path) if in_a_room else None)) as sandbox:
        output = Attempt.run(sandbox, PRYING.encode(), path, supplied).verdict().output
    assert output.startswith("(0, 1, 0, 2)\nno source\n")
    assert "<supplied>" in output
    assert "flagged" not in output
    assert "solution.py" not in output


def test_a_quiet_check_has_the_steps(sandbox, tmp_path):
    source = solution("f-beta").encode()
    attempt = Attempt.quiet(sandbox, all_exercises()["f-beta"], source, tmp_path / "a.py")
    assert attempt.finish().cases[0].fault is None


def test_a_step_is_not_there_in_other_exercises(check):
    source = "def f_beta(y_true, y_pred, beta):\n    return confusion_counts(y_true, y_pred)[0]"
    assert "confusion_counts" in check("f-beta", source).message
    assert check("f-beta", source).status == "error"
    assert check("confusion-counts", "").status != "passed"


def test_the_learners_own_definition_wins(check):
    wrong = "\ndef confusion_counts(y_true, y_pred):\n    return 1, 2, 3, 4\n"
    assert check("precision-recall", solution("precision-recall")).status == "passed"
    assert check("precision-recall", solution("precision-recall") + wrong).status == "failed"


def test_an_error_inside_a_step_is_placed_at_the_call(check):
    source = "def precision_recall(y_true, y_pred):\n    return confusion_counts([1, 0], [1, 0, 1])"
    assert check("precision-recall", source).line == 2


def test_an_imported_answer_keeps_the_steps_of_its_own_exercise(check):
    verdict = check("f-beta", own("f-beta"), precision_recall=solution("precision-recall"))
    assert verdict.status == "passed"


def test_a_job_carries_the_steps_of_only_the_answers_beside_it(tmp_path):
    exercise, path = all_exercises()["f-beta"], tmp_path / "a.py"
    assert not exercise.supplied_to(path).to_imports
    (tmp_path / "precision_recall.py").touch()
    assert list(exercise.supplied_to(path).to_imports) == ["precision_recall"]
    assert exercise.supplied_to(tmp_path / "gone" / "a.py") == exercise.supplied


@pytest.mark.parametrize(
    "source",
    [
        "from precision_recall import confusion_counts",
        "from precision_recall import *",
        "from precision_recall import borrowed as confusion_counts",
    ],
)
def test_a_later_answer_cannot_pass_a_step_back(check, source):
    later = "def borrowed(a, b):\n    return confusion_counts(a, b)"
    assert check("confusion-counts", source, precision_recall=later).status != "passed"


def test_plain_python_runs_it_once_the_import_is_uncommented(tmp_path):
    (tmp_path / "confusion_counts.py").write_text(solution("confusion-counts"))
    (tmp_path / "a.py").write_text(own("precision-recall"))
    printed = subprocess.check_output([sys.executable, tmp_path / "a.py"], text=True)
    assert printed == "(0.75, 0.6)\n"
