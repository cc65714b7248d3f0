"""Keys in the labs and in the editor, pressed one at a time and held down."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.responses import (
    LARGE,
    LEFT,
    Response,
    learner_at,
    median,
    response,
    responses,
    summary,
)
from benchmarks.timing import Row, ms
from coursekit.authoring.labs import LabState, TextBox
from coursekit.course.contents import OWN_DATA, Item, Kind, course
from tests.support.terminal import DOWN, RIGHT, Terminal

HOME, F4 = "\x1b[H", "\x1bOS"
LONG_ANSWER = "def f(x):\n    return x + 1  # note\n\n" * 100
TYPED = "total = sum(range(100)) + 12345\r"
KEYS_A_SECOND, HELD_SECONDS = 60, 3
"""Twice the usual rate of repeat."""
_TO_AND_FRO = [RIGHT] * 5 + [LEFT] * 5
_P95_TARGET = "target: p95 33 ms"


def rows(home: Path) -> Iterator[Row]:
    yield _threshold()
    labs = [item for item in course().values() if item.kind is Kind.LAB and item.id != OWN_DATA]
    controls = {name: found for lab in labs for name, found in _each_control(lab)}
    everything = [each for found in controls.values() for each in found]
    yield Row("A key on each control of each lab, 120x40", summary(everything), _P95_TARGET)
    lab, position = slowest = max(controls, key=lambda name: median(controls[name]))
    what = f"The slowest of those controls, number {position + 1} in `{lab}`"
    yield Row(what, summary(controls[slowest]), _P95_TARGET)
    with learner_at(lab, LARGE) as terminal:
        _show_all_controls(terminal, course()[lab])
        response(terminal, DOWN * position)
        yield _held("on that control", terminal, _TO_AND_FRO, controls[slowest])
    with learner_at("odds-ratio", answer=LONG_ANSWER) as terminal:
        typed = responses(terminal, TYPED * 2)
        yield Row("Typing in a 300-line answer", summary(typed), _P95_TARGET)
        yield _held("in that answer", terminal, list(TYPED.strip()), typed)


def _threshold() -> Row:
    with learner_at("roc-lab", LARGE) as terminal:
        response(terminal, F4 + HOME)
        moved = responses(terminal, [RIGHT] * 100)
        response(terminal, "r" + DOWN * 2)
        rebuilt = median(responses(terminal, [RIGHT] * 20))
    baseline = f"a key that rebuilds its plots: {ms(rebuilt)} ({rebuilt / median(moved):.1f}x ours)"
    return Row("A threshold key in `roc-lab`, whole slider, 120x40", summary(moved), baseline)


def _each_control(lab: Item) -> Iterator[tuple[tuple[str, int], list[Response]]]:
    controls = LabState(lab.lesson.make_lab()).controls
    with learner_at(lab.id, LARGE) as terminal:
        _show_all_controls(terminal, lab)
        for position, control in enumerate(controls):
            keys = "free lunch" if isinstance(control, TextBox) else _TO_AND_FRO
            if len(found := responses(terminal, keys)) > 1:
                yield (lab.id, position), found
            response(terminal, DOWN if isinstance(control, TextBox) else "r" + DOWN)


def _show_all_controls(terminal: Terminal, lab: Item) -> None:
    """And pick the first of them."""
    opened = lab.make_lab()
    keys = [control.key for control in opened.controls({})]
    picked = next((keys.index(key) for key in opened.challenges()[0].needs if key in keys), 0)
    response(terminal, F4 + DOWN * (-picked % len(keys)))


def _held(where: str, terminal: Terminal, keys: list[str], single: list[Response]) -> Row:
    """With a backlog, the screen would go on changing long after the key is let go."""
    start = time.perf_counter()
    for count in range(KEYS_A_SECOND * HELD_SECONDS):
        while (wait := start + count / KEYS_A_SECOND - time.perf_counter()) > 0:
            terminal.read(wait, parse=False)
        terminal.send(keys[count % len(keys)])
    released = time.perf_counter()
    while terminal.read(0.3, parse=False):
        pass
    what = f"A key held {where}, {KEYS_A_SECOND} a second for {HELD_SECONDS} s"
    lag = max(terminal.last_read_at - released, 0)
    return Row(what, f"last change {ms(lag)} after release", f"one key: {ms(median(single))}")
