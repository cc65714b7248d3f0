"""A verdict on a correct `gaussian-nb`, beside pytest and Otter on the same cases.

Otter is optional: install otter-grader here, or set OTTER_PYTHON to a Python that has it.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.responses import END_OF_FILE, learner_at
from benchmarks.timing import Row, ms, seconds, side_by_side, versus
from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import reference_for
from tests.support.answers import answer
from tests.support.terminal import CLASIFICA, CTRL_R, F5, Terminal

REPEATS = 9
_COMPARE = """
import pickle, numpy as np
CASES = pickle.load(open("cases.pickle", "rb"))

def compare(GaussianNB, code, inputs, expected):
    statements, _, expression = code.rpartition("; ")
    scope = {"GaussianNB": GaussianNB, "np": np, **inputs}
    exec(statements, scope)
    actual, expected = np.ravel(eval(expression, scope)), np.ravel(expected)
    assert np.array_equal(actual, expected) or np.allclose(actual, expected, atol=0.01)
"""
_PYTEST_FILE = """
import pytest
from answer import GaussianNB
from comparing import CASES, compare

@pytest.mark.parametrize("case", CASES)
def test_case(case):
    compare(GaussianNB, *case)
"""
_OTTER_FILE = """
from otter.test_files import test_case
from comparing import CASES, compare
OK_FORMAT, name = False, "q"
"""
_OTTER_CASE = """
@test_case()
def test_{0}(GaussianNB):
    compare(GaussianNB, *CASES[{0}])
"""
_NOTEBOOK = """
import statistics, timeit, otter
from answer import GaussianNB
notebook = otter.Notebook(tests_dir="otter_tests")
check = lambda: notebook.check("q", globals())
assert check().passed_all
print(statistics.median(timeit.repeat(check, number=1, repeat=19)))
"""


def rows(home: Path) -> Iterator[Row]:
    folder, source = home / "checks", answer("gaussian-nb", "vectorised")
    _write_baselines(folder, source)
    run = partial(subprocess.run, cwd=folder, capture_output=True, text=True)

    def command(*arguments: str) -> float:
        return seconds(partial(run, arguments, check=True))

    pytest = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "test_answer.py"]
    with learner_at("gaussian-nb", answer=source) as terminal:
        cold, theirs, in_app, edited = side_by_side(
            REPEATS,
            partial(command, CLASIFICA, "check", "gaussian-nb", "answer.py"),
            partial(command, *pytest),
            partial(_verdict, terminal),
            partial(_verdict_after_a_key, terminal),
        )
    yield versus("`clasifica check gaussian-nb`", cold, "pytest, same cases", theirs)
    yield versus("In-app verdict on a correct answer", in_app, "that pytest run", theirs)
    otter = run([os.environ.get("OTTER_PYTHON", sys.executable), "-c", _NOTEBOOK])
    name = "Otter's warm `Notebook.check`"
    for what, ours in (("The same verdict", in_app), ("A verdict straight after an edit", edited)):
        if otter.returncode:
            yield Row(what, ms(ours), f"{name} did not run: {otter.stderr.splitlines()[-1]}")
        else:
            yield versus(what, ours, name, float(otter.stdout))


def _write_baselines(folder: Path, source: str) -> None:
    trials = reference_for(all_exercises()["gaussian-nb"]).confirming(source.encode()).trials
    cases = [(trial.case.code, trial.case.inputs, trial.expected) for trial in trials]
    (folder / "otter_tests").mkdir(parents=True)
    (folder / "cases.pickle").write_bytes(pickle.dumps(cases))
    for name, text in {
        "answer.py": source,
        "comparing.py": _COMPARE,
        "test_answer.py": _PYTEST_FILE,
        "otter_tests/q.py": _OTTER_FILE + "".join(map(_OTTER_CASE.format, range(len(cases)))),
    }.items():
        (folder / name).write_text(text)


def _verdict(terminal: Terminal) -> float:
    terminal.send(F5)  # Running the file takes the last verdict off the screen.
    terminal.settle()
    return _check(terminal)


def _verdict_after_a_key(terminal: Terminal) -> float:
    """The text has to be saved, and its own cases made. Before a pause, no quiet check has run."""
    terminal.send(END_OF_FILE + "#" + F5)
    terminal.settle()
    terminal.send("#")
    terminal.settle(0.05)
    return _check(terminal)


def _check(terminal: Terminal) -> float:
    assert "Correct:" not in terminal.text
    start = time.perf_counter()
    terminal.send(CTRL_R)
    return terminal.arrival_of("Correct:") - start
