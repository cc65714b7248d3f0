"""Seeded rough handling. The tests run a little of it, and `benchmarks.stress` runs a lot."""

import random
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import zip_longest

from classroom.learner.home import answer_path, record_path
from classroom.learner.learner import Learner
from coursekit.course.contents import OWN_DATA, course
from tests.support.terminal import Terminal

KEYS = [
    *"abcdfhiprstn/?0123.,-%: \r\r\r\t\x7f\x07\x0b\x0c\x0e\x10\x12\x13\x14\x15\x16\x17\x18\x19\x1a",
    *(f"\x1b[{code}" for code in [*"ABBCCCDHFZ", "1;2D", "1;2A", "27u", "27u"]),
    *(f"\x1b[{number}~" for number in (3, 5, 6, 11, 12, 13, 17, 18, 19, 20, 24)),
    "\x1b[<64;20;10M",
    "\x1b[<65;20;10M",
    "\x1b[200~[b]ñ漢\x07\r\tx\x1b[201~",
]
SIZES = [(24, 80), (24, 80), (20, 80), (45, 140), (5, 20)]
_MAP = (None, "English", "\r", "Course map")
# The item to open, then in turn a word to wait for and the keys that follow it.
ROUTES = {
    **{item: (item,) for item in course()},
    "welcome": (None, "English"),
    "map": _MAP,
    "practice": (*_MAP, "p", "› Practice"),
    "review": ("intro", "1/", "a\x1b[27u", "Course map", "r", "› Review"),
    "placement": (*_MAP, "t", "› Placement"),
    "palette": (*_MAP, "/", "Search"),
    "help": (*_MAP, "?", "Keys here"),
    "glossary": (*_MAP, "/", "Search", "glossary\r", "› Glossary "),
    "solution": ("sigmoid", "def ", "\x10", "Search", "solution\r", "The reference code"),
    "picture": ("sigmoid", "def ", "\x1bOR", "› Plot"),
    "example": ("roc", "1/", "\x1b[Fr", "› Example"),
    "report": (OWN_DATA, "Which data?", "\r", "AUC"),
    "own lab": (OWN_DATA, "Which data?", "\r", "AUC", "2", "Threshold"),
}


def stress_test(terminal, seed, bursts=60):
    """Random keys, clicks, pastes and resizes. Returns the exit code."""
    dice = random.Random(seed)
    for _ in range(bursts):
        x, y = dice.randint(1, 80), dice.randint(1, 23)
        click = f"\x1b[<0;{x};{y}M\x1b[<32;{y};{y}M\x1b[<0;{y};{y}m"
        try:
            terminal.send("".join(dice.choices([*KEYS, click, click], k=dice.randint(1, 8))))
            if dice.random() < 0.1:
                terminal.child.setwinsize(*dice.choice(SIZES))
        except OSError:  # The dice can choose Quit.
            break
        while terminal.read(0.03):
            pass
    return terminal.quit()


def send_random_input_from(route, seed, home):
    item, *steps = ROUTES[route]
    with Terminal(*(["open", item] if item else []), CLASIFICA_HOME=str(home)) as terminal:
        terminal.expect("Clasifica")
        for wanted, keys in zip_longest(steps[::2], steps[1::2], fillvalue=""):
            terminal.expect(wanted)
            terminal.send(keys)
        exit_code, log = stress_test(terminal, seed), home / "error.log"
        assert exit_code == 0, log.read_text() if log.exists() else terminal.text


_SAVE_FOR_EVER = """
import itertools, pathlib, sys
from classroom.learner.learner import Learner
learner = Learner(pathlib.Path(sys.argv[1]))
draft = learner.draft("sigmoid")
draft.sync()
for version in itertools.count(int(sys.argv[2])):
    draft.text = f"# {version}\\n" * 3000
    draft.sync()
    learner.record.add_attempt("sigmoid", "failed", [str(version)])
    print(version, flush=True)
"""


def kill_during_saves(home, kills):
    """Each time, the answer must be one whole version, and all that was saved must be there."""
    dice, confirmed, next_version = random.Random(0), [], 0
    for _ in range(kills):
        command = [sys.executable, "-P", "-c", _SAVE_FOR_EVER, home, str(next_version)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as saver:
            confirmed.append(int(saver.stdout.readline()))
            time.sleep(dice.uniform(0, 0.02))
            saver.kill()
            confirmed += map(int, re.findall(rb"(\d+)\n", saver.stdout.read()))
        text = answer_path(home, "sigmoid").read_text()
        assert text in [f"# {confirmed[-1] + ahead}\n" * 3000 for ahead in (0, 1)]
        with closing(Learner(home)) as learner:
            recorded = {int(mistake) for *_rest, mistake in learner.record.diagnoses(2e9)}
            assert (learner.record.trouble, set(confirmed) - recorded) == (None, set())
        with closing(sqlite3.connect(record_path(home))) as database:
            assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        next_version = confirmed[-1] + 2
    assert len(list((home / "answers").iterdir())) <= 3  # With the lock and one scratch file.
