"""From the shell to the first content, beside an empty Textual app."""

import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Row, side_by_side, versus
from tests.support.terminal import CLASIFICA, Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("ready")
Empty().run()
"""
PLACES = {
    "the course map": ("Course map", ["--lang", "en"]),
    "a lesson step with a plot": ("Training points", ["open", "naive-bayes"]),
    "a lab": ("Challenge", ["open", "roc-lab"]),
    "an exercise": ("class GaussianNB", ["open", "gaussian-nb"]),
}


def rows(home: Path) -> Iterator[Row]:
    empty = partial(_launch, home, "ready", "-c", EMPTY_APP, command=sys.executable)
    for name, (wanted, arguments) in PLACES.items():
        ours, theirs = side_by_side(7, partial(_launch, home, wanted, *arguments), empty)
        yield versus(f"Launch to {name}", ours, "empty Textual app", theirs)


def _launch(home: Path, wanted: str, *arguments: str, command: str = CLASIFICA) -> float:
    start = time.perf_counter()
    with Terminal(*arguments, command=command, cwd=home) as terminal:
        return terminal.arrival_of(wanted) - start
