"""Seeded rough handling. The tests run a little of it, and `benchmarks.stress` runs a lot."""

import random
import sys
from contextlib import closing
from itertools import zip_longest

from classroom.courses.library import Library
from classroom.learner.files import locked
from classroom.learner.home import answer_path
from classroom.learner.learner import Learner
from classroom.learner.versions import Reason, keep
from coursekit.course.concepts import concepts
from coursekit.course.contents import OWN_DATA, course
from tests.support.courses import MATTHEWS, write
from tests.support.odd_python import odd_answer
from tests.support.terminal import Terminal

KEYS = [
    *"abcdfhimprstnvz/?0123.,-%: \r\r\r\t\x7f",
    *"\x01\x02\x06\x07\x0b\x0c\x0e\x10\x12\x13\x14\x15\x16\x17\x18\x19\x1a",
    *(f"\x1b[{code}" for code in [*"ABBCCCDHFZ", "1;2D", "1;2A", "27u", "27u"]),
    *(f"\x1b[{number}~" for number in (3, 5, 6, 11, 12, 13, 17, 18, 19, 20, 21, 24)),
    "\x1b[<64;20;10M",
    "\x1b[<65;20;10M",
    "\x1b[200~[b]ñ漢\x07\r\tx\x1b[201~",
]
SIZES = [(24, 80), (24, 80), (20, 80), (45, 140), (5, 20)]
_ACCURACY = "return np.mean(y_true == y_pred)\x12"  # A known mistake, typed and checked.
_MAP = (None, "English", "\r", "Course map")
_REVIEW = (
    "zero-one-loss",
    "def ",
    _ACCURACY,
    "accuracy",
    "\x1b[27u",
    "Course map",
    "r",
    "› Review",
)
_DEBUGGER = ("brier", "def ", "\x1b[21~", "step 1/")
_COLUMNS = (OWN_DATA, "Which data?", "\r", "AUC", "c", "Check the columns")
# The item to open, then in turn a word to wait for and the keys that follow it.
ROUTES = {
    **{item: (item,) for item in course()},
    "welcome": (None, "English"),
    "map": _MAP,
    "practice": (*_MAP, "p", "› Practice"),
    "review": _REVIEW,
    "review results": (*_REVIEW, "\x1b[C", "That is all"),
    "placement": (*_MAP, "t", "› Placement"),
    "placement results": (*_MAP, "t", "› Placement", "\x1b[C" * 8, "Start with lesson"),
    "palette": (*_MAP, "/", "Search"),
    "help": (*_MAP, "?", "Keys here"),
    "glossary": (*_MAP, "/", "Search", "glossary\r", "› Glossary "),
    "solution": ("sigmoid", "def ", "\x10", "Search", "solution\r", "One way to write it"),
    "picture": ("sigmoid", "def ", "\x1bOR", "› Plot"),
    "example": ("roc", "1/", "\x1b[Fr", "› Example"),
    "report": (OWN_DATA, "Which data?", "\r", "AUC"),
    "own lab": (OWN_DATA, "Which data?", "\r", "AUC", "2", "Threshold"),
    "columns": _COLUMNS,
    "column": (*_COLUMNS, "\x1b[B\r", "hold?"),
    "debugger": _DEBUGGER,
    "prompt": (*_DEBUGGER, "\r", "evaluate", "p\r", "array("),
    "find": ("brier", "def ", "\x06", "previous or next"),
    "versions": ("brier", "def ", "\x10", "Search", "earlier versions\r", "restore"),
    "primers": (*_MAP, "\x1b[20~", "Primer: Arrays"),
    "primer offer": ("brier", "def ", "\x1b[20~", "Arrays"),
    "control": ("roc", "adjust", "\x1b[B"),
    "other course": (*_MAP, "/", "Search", "switch course\r", "Matthews"),
}
_BOARD = ("board", "Ana")
_RESET = (*_BOARD, "\r", "› Ana", "p", "Reset the password")
_PROJECTOR = (*_BOARD, "p", "Project, with no names", "spam or not\r", "best guess")
# The same for a room, which only Linux can hold. Each begins at the board or in a seat.
ROOM_ROUTES = {
    "board": _BOARD,
    "person": (*_BOARD, "\r", "› Ana"),
    "reset": _RESET,
    "password": (*_RESET, "\r", "can join once"),
    "announcement": (*_BOARD, "a", "› Announce"),
    "message": (*_BOARD, "m", "› Message to Ana"),
    "invitation": (*_BOARD, "i", "› Invite everyone"),
    "poll": (*_PROJECTOR[:4], "poll\r", "at least two options"),
    "projector menu": _PROJECTOR[:4],
    "projector": _PROJECTOR,
    "quiz setup": (*_BOARD, "z", "Set a quiz"),
    "quiz scores": (*_BOARD, "z", "Quiz 1"),
    "seat": ("seat", "f12", "\x1b[24~", "› The room"),
    "ballot": ("seat", "f12", "\x1b[24~", "› The room", "\x1b[B\r", "best guess"),
    "quiz": ("seat", "f12", "\x1b[24~", "› The room", "\r", "Problem 1"),
}
_SEAT = """
import pathlib, sys
from classroom.learner.learner import Learner
from classroom.workshop.participant import Participant
from classroom.workshop.room import Room
from coursekit.sandbox.client import Sandbox
from tui.app.participant_app import ParticipantApp
from tui.app.run import run_in_terminal
room = Room.open(pathlib.Path(sys.argv[1]))
with Sandbox() as sandbox:
    seat = Participant(room, Learner(room.home_of("Ana")), "")
    sys.exit(run_in_terminal(ParticipantApp(seat, sandbox)))
"""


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


def add_work(home, seed):
    """A wrong answer, earlier versions of it, and another course to switch to."""
    path = answer_path(home, "brier")
    with locked(path.parent):
        path.write_text("def brier_score(y_true, p):\n    gap = p - y_true\n    return sum(gap)\n")
        for reason in (Reason.PASSED, Reason.DELETED, Reason.CONFLICT):
            keep(path, odd_answer("brier", f"{seed} {reason}").encode(), reason)
    library, other = Library(home), write(home / "other", MATTHEWS)
    library.add(other, library.read(other))


def room_in(folder, route, seed):
    """With one learner, an open vote and, unless one is to be set, an open quiz."""
    from classroom.workshop import quiz, votes
    from classroom.workshop.accounts import Account
    from classroom.workshop.room import Room

    room = Room(write(folder, {"room.json": '{"format": 1, "code": "x"}'}))
    Account(room.home_of("Ana")).create("Ana", "secret")
    with closing(Learner(room.home_of("Ana"))) as ana:
        ana.choose_language("en")
        ana.record.add_attempt("brier", "failed", [])
    add_work(room.home_of("Ana"), seed)
    votes.open_round(room, votes.Vote("intro/spam"))
    if route != "quiz setup":
        quiz.set_quiz(room, random.Random(seed).sample(list(concepts()), 5), 5)
    return str(folder)


def _launch(route, seed, home):
    add_work(home, seed)
    options = {"CLASIFICA_HOME": str(home), "cwd": home}  # The dice can save a report.
    if route in ROUTES:
        item = ROUTES[route][0]
        return Terminal(*(["open", item] if item else []), **options)
    room = room_in(home / "room", route, seed)
    if ROOM_ROUTES[route][0] == "board":
        return Terminal("board", room, **options)
    return Terminal("-P", "-c", _SEAT, room, command=sys.executable, **options)


def steps_of(route):
    """Each word to wait for, with the keys that follow it."""
    _start, *steps = (ROUTES | ROOM_ROUTES)[route]
    return zip_longest(steps[::2], steps[1::2], fillvalue="")


def send_random_input_from(route, seed, home, bursts=60):
    with _launch(route, seed, home) as terminal:
        terminal.expect("Clasifica")
        for wanted, keys in steps_of(route):
            terminal.expect(wanted)
            terminal.send(keys)
        exit_code = stress_test(terminal, seed, bursts)
        logs = [log.read_text() for log in home.rglob("error.log")]
        assert (exit_code, logs) == (0, []), "".join(logs) or terminal.text
