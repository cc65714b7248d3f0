"""The debugger's prompt."""

import sys

import pytest

from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.helper import make_helpers
from coursekit.tutor.debugger.prompt import Prompt
from tests.support.debugging import debug_answer, debug_program, say

SOURCE = """\
import numpy as np
row = np.zeros(3)
view = row[1:]
view += 1
noise = np.random.default_rng().random()
def invert(x):
    return 1 / x
print("its own")
"""


@pytest.fixture
def prompt(sandbox, tmp_path):
    made = Prompt(debug_program(sandbox, tmp_path / "a.py", SOURCE, cpu_seconds=0.3))
    yield made
    made.close()


def test_a_line_sees_the_variables_of_its_step(prompt):
    assert [say(prompt, "row.tolist()", n) for n in (2, 1)] == [
        "[0.0, 1.0, 1.0]",
        "[0.0, 0.0, 0.0]",
    ]
    assert say(prompt, "view.base is row", 1) == "True"
    assert say(prompt, "noise", 1).endswith("`noise` has no value at this step.")


def test_a_random_number_is_the_one_that_was_recorded(prompt):
    recording = prompt.debugger.recording
    shown = dict(recording.variables(recording.steps[-1]))["noise"]
    assert float(say(prompt, "noise")) == shown.numbers[0]


def test_its_own_names_last_from_step_to_step_and_the_files_come_first(prompt):
    say(prompt, "mine = 7; row = 8")
    assert say(prompt, "mine, row") == "(7, 8)"
    assert say(prompt, "[mine + n for n in range(len(row))]", 0) == "[7, 8, 9]"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("while True: mine += 1", "still running after 0.3 seconds"),
        ("while True: print('x' * 10000)", "printed more than 1 MB"),
        ("np.ones(10**9)", "more than 512 MB"),
        ("import os; os._exit(0)", "ended its own process"),
        ("exit()", "sys.exit"),
        ("input()", "no keyboard"),
        ("invert(0)", "Line 7: ZeroDivisionError"),
        ("row + np.ones(2)", "`row` has shape (3,)"),
        ("mien", "Did you mean `mine`?"),
        ("1 +", "SyntaxError"),
        ("breakpoint()", ""),
    ],
)
def test_the_state_survives(prompt, line, told):
    say(prompt, "mine = 1; row[0] = 5")
    assert told in say(prompt, line)
    assert say(prompt, "mine, int(row[0])") == "(1, 5)"


def test_explaining_an_error_does_not_repeat_its_effects(prompt):
    say(prompt, "seen = []")
    assert "TypeError" in say(prompt, "seen.append(1) + 1")
    assert say(prompt, "seen") == "[1]"


def test_it_works_beside_code_that_python_cannot_read(sandbox, tmp_path):
    prompt = Prompt(debug_answer(sandbox, tmp_path / "a.py", "brier", "def broken(:\n"))
    assert say(prompt, "print(np.arange(3))") == "[0 1 2]"
    prompt.close()


@pytest.mark.skipif(sys.platform != "linux", reason="rooms need Linux")
def test_in_a_room_it_is_confined_and_shows_no_supplied_source(tmp_path):
    (tmp_path / "ana").mkdir()
    (secret := tmp_path / "secret").write_text("hidden")
    source = "def logistic_fit(X, y, start, rate, steps, l2):\n    return X + start[:0]\n"
    with Sandbox(make_helpers(str(tmp_path))) as sandbox:
        prompt = Prompt(debug_answer(sandbox, tmp_path / "ana" / "a.py", "logistic-fit", source))
        assert say(prompt, "X.ndim") == "2"
        assert "has shape" in say(prompt, "np.ones(2) + np.ones(3)")
        assert "In a workshop" in say(prompt, f"open({str(secret)!a}).read()")
        assert "In a workshop" in say(prompt, "open('new', 'w')")
        told = say(prompt, "import inspect; inspect.getsource(logistic_gradient)")
        assert told.startswith("OSError")
        prompt.close()
