"""The installed command, through a real pseudo-terminal."""

import pickle
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, ms, seconds, side_by_side, versus
from classroom.home import answer_path
from exercises.catalogue import all_exercises
from exercises.grading.reference import reference_for
from lessons.course import Kind, course
from tests.support.answers import answer
from tests.support.terminal import CLASIFICA, CTRL_R, DOWN, RIGHT, Terminal

LEFT = "\x1b[D"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("ready")
Empty().run()
"""
PYTEST_FILE = """
import pickle, numpy as np, pytest
from gaussian_nb import GaussianNB

@pytest.mark.parametrize("code, inputs, expected", pickle.load(open("cases.pickle", "rb")))
def test_case(code, inputs, expected):
    statements, _, expression = code.rpartition("; ")
    scope = {"GaussianNB": GaussianNB, "np": np, **inputs}
    exec(statements, scope)
    assert np.ravel(eval(expression, scope)) == pytest.approx(np.ravel(expected), abs=0.01)
"""


def rows(home: Path) -> Iterator[Row]:
    yield from _launches()
    yield from _keys(home)
    yield from _checks(home)


def _launch(wanted: str, *arguments: str, command: str = CLASIFICA) -> float:
    start = time.perf_counter()
    with Terminal(*arguments, command=command) as terminal:
        terminal.expect(wanted)
        return terminal.last_read_at - start


def _launches() -> Iterator[Row]:
    empty = partial(_launch, "ready", "-c", EMPTY_APP, command=sys.executable)
    for name, wanted, arguments in (
        ("the course map", "Course map", ["--lang", "en"]),
        ("a lesson step with a plot", "Training points", ["open", "naive-bayes"]),
        ("an exercise", "class GaussianNB", ["open", "gaussian-nb"]),
    ):
        ours, theirs = side_by_side(7, partial(_launch, wanted, *arguments), empty)
        yield versus(f"Launch to {name}", ours, "empty Textual app", theirs)


def _responses(terminal: Terminal, keys: Sequence[str]) -> tuple[list[float], list[int]]:
    """For each key, the time to the last byte that it caused, and how many bytes."""
    terminal.settle(1)
    durations, sizes = [], []
    for key in keys:
        before, start = terminal.bytes_read, time.perf_counter()
        terminal.send(key)
        terminal.read(2, parse=False)
        while terminal.read(0.12, parse=False):
            pass
        if terminal.bytes_read > before:
            durations.append(terminal.last_read_at - start)
            sizes.append(terminal.bytes_read - before)
    return durations, sizes


def _key_row(what: str, terminal: Terminal, keys: Sequence[str]) -> Row:
    durations, sizes = _responses(terminal, keys)
    slow = statistics.quantiles(durations, n=20, method="inclusive")[-1]
    typical, kilobytes = statistics.median(durations), statistics.median(sizes) / 1000
    return Row(what, f"{ms(typical)}, p95 {ms(slow)}, {kilobytes:.1f} KB")


def _keys(home: Path) -> Iterator[Row]:
    sweep = [LEFT] * 15 + [RIGHT] * 15
    others = []
    for lab in (item.id for item in course().values() if item.kind is Kind.LAB):
        with Terminal("open", lab, size=(120, 40)) as terminal:
            terminal.expect("Challenge")
            if lab == "roc-lab":
                yield _key_row("A threshold key in `roc-lab`, 120x40", terminal, sweep)
                terminal.send(DOWN * 2)
                yield _key_row("A key that redraws all its plots", terminal, [RIGHT] * 20)
            else:
                keys = "win a free lunch tomorrow" if lab == "text-lab" else sweep
                others.append(_key_row(f"`{lab}`", terminal, keys))
    others.sort(key=lambda row: float(row.ours.split()[0]))
    for name, row in (("quickest", others[0]), ("slowest", others[-1])):
        yield row._replace(what=f"A key in the {name} other lab, {row.what}")
    with Terminal("open", "roc") as terminal:
        terminal.expect("A score for every case")
        yield _key_row("The next lesson step", terminal, [RIGHT] * 13)
    with Terminal("open", "intro") as terminal:
        terminal.expect("1/14")
        terminal.send("\x1b[F" + RIGHT)
        terminal.expect("Challenge")
        onward = {Kind.LESSON: "\x1b[F" + RIGHT, Kind.LAB: "\x0e", Kind.EXERCISE: "\x0e"}
        keys = [onward[item.kind] for item in list(course().values())[1:-1]]
        yield _key_row("Opening each item for the first time", terminal, keys)
    answer_path(home, "odds-ratio").write_text("def f(x):\n    return x + 1  # note\n\n" * 100)
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("def f")
        yield _key_row("Typing in a 300-line answer", terminal, "total = sum(range(100)) + 12345")


def _checks(home: Path) -> Iterator[Row]:
    path = answer_path(home, "gaussian-nb")
    path.write_text(answer("gaussian-nb", "vectorised"))
    trials = reference_for(all_exercises()["gaussian-nb"]).trials
    cases = [(trial.case.code, trial.case.inputs, trial.expected) for trial in trials]
    path.with_name("cases.pickle").write_bytes(pickle.dumps(cases))
    path.with_name("test_answer.py").write_text(PYTEST_FILE)

    def command(*arguments: str) -> float:
        run = partial(subprocess.run, arguments, cwd=path.parent, check=True, capture_output=True)
        return seconds(run)

    pytest = partial(command, sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload")
    ours, theirs = side_by_side(9, partial(command, CLASIFICA, "check", "gaussian-nb"), pytest)
    yield versus("`clasifica check gaussian-nb`", ours, "pytest, same cases", theirs)

    def in_app(terminal: Terminal, wanted: str) -> float:
        terminal.send("\x0c\x0c")  # A change of language takes the last verdict off the screen.
        terminal.settle()
        start = time.perf_counter()
        terminal.send(CTRL_R)
        terminal.expect(wanted)
        return terminal.last_read_at - start

    two_slips = ("rows.var(axis=0)", "rows.std(axis=0, ddof=1)")
    for name, edits, wanted in (
        ("a correct answer", (), "Correct:"),
        ("two mistakes, both named", (two_slips,), "Two things"),
    ):
        path.write_text(answer("gaussian-nb", "vectorised", *edits))
        with Terminal("open", "gaussian-nb") as terminal:
            terminal.expect("class GaussianNB")
            (ours,) = side_by_side(9, partial(in_app, terminal, wanted))
        yield versus(f"In-app verdict on {name}", ours, "that pytest run", theirs)
