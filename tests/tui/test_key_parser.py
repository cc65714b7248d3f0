import itertools
import random

import pytest
from textual import events

from tui.terminal import key_parser
from tui.terminal.key_parser import MOST_TYPED_AT_ONCE, KeyParser

START, END = "\x1b[200~", "\x1b[201~"
SEQUENCES = {
    "\x1b[A": ["up"],
    "\x1bOP": ["f1"],
    "\x1b[[B": ["f2"],
    "\x1b[15~": ["f5"],
    "\x1b[1;5D": ["ctrl+left"],
    "\x1b[13;2u": ["enter"],
    "\x1b[127;2u": ["backspace"],
    "\x1b[32;2;32u": ["space"],
    "\x1b[97;2;65u": ["A"],
    "\x1b[27u": ["escape"],
    "\x1b[57441;2u": [],
    "\x1b[<35;10;10M": ["MouseMove 9,9"],
    "\x1b[M *+": ["MouseDown 9,10"],
    "\x1b[M#\udcc8+": ["MouseUp 167,10"],
    "\x1b[32;10;10M": ["MouseDown 9,9"],
    "\x1b[?2026;0$y": [],
    "\x1b[?62;4c": [],
    "\x1b[99~": [],
    "\x1b[97:65;2u": [],
    "\x1b[99999999999999999999u": [],
    "\x1b[" + "1;" * 40 + "m": [],
    END: [],
    f"{START}σ = 1\r\x1b[31mred\udcff\x1b[2{END}": ["σ = 1\rred[2"],
}
REPLIES = ["\x1b]11;rgb:0000/0000/0000\x07", "\x1bP>|XTerm(380)\x1b\\"]


@pytest.fixture
def read(monkeypatch):
    """Feeds strings. A number is a pause in seconds, during which the driver ticks."""

    def run(*steps):
        now, seen = [0.0], []
        monkeypatch.setattr(key_parser, "monotonic", lambda: now[0])
        parser = KeyParser(lambda: seen.append("refused"))
        for step in steps:
            if isinstance(step, str):
                seen += map(name, parser.feed(step))
                continue
            for _ in range(int(step * 10)):
                now[0] += 0.1
                seen += map(name, parser.tick())
        return seen

    return run


def name(event):
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__} {event.x},{event.y}"
    return event.text if isinstance(event, events.Paste) else event.key


@pytest.mark.parametrize("sequence", SEQUENCES, ids=ascii)
def test_a_sequence_means_the_same_whole_or_a_byte_at_a_time(read, sequence):
    wanted = ["a", *SEQUENCES[sequence], "z"]
    assert read(f"a{sequence}z") == wanted
    assert read("a", *(step for byte in sequence for step in (byte, 0.15)), "z") == wanted


def test_sequences_in_a_row_mean_the_same_wherever_they_are_cut(read):
    dice = random.Random(0)
    meanings = SEQUENCES | {"ñ": ["ñ"], "\r": ["enter"], "[": ["left_square_bracket"]}
    for _ in range(300):
        chosen = dice.choices(list(meanings), k=6)
        data = "".join(chosen)
        edges = [0, *sorted(dice.sample(range(1, len(data)), 4)), len(data)]
        steps = [step for a, b in itertools.pairwise(edges) for step in (data[a:b], 0.15)]
        assert read(*steps) == [meaning for part in chosen for meaning in meanings[part]]


@pytest.mark.parametrize(
    ("steps", "keys"),
    [
        (["\x1b", 0.2], "escape"),
        (["\x1b\r\x1b[A"], "escape enter up"),
        (["\x1b\x1b\x1b[B"], "escape escape down"),
        (["\x1b", "x"], "escape x"),
        (["\x1bxy"], "escape x y"),
        (["\x1bx", 2, "y"], "y"),
        (["\x1b[", 2, "y"], "y"),
        (["\x1bb"], "ctrl+left"),
        (["\x1b[1;", "\r"], "enter"),
        (["\x1b[1;", 30, "5D"], "ctrl+left"),
        (["\x1b", 0.6, "[A"], "escape up"),
        (["\x1b", 0.6, "[", 0.6, "1", 0.6, "5~"], "escape f5"),
        (["\x1b", 0.6, "[", "x"], "escape left_square_bracket x"),
        (["\x1b", 0.6, "O", 1.2], "escape O"),
        (["\x1b", 2, "[A"], "escape left_square_bracket A"),
        (["a\r\nb\r", "\n", "c\n"], "a enter b enter c enter"),
        (["\udcf1a\udcff"], "a"),
        ([*REPLIES, "a"], "a"),
    ],
    ids=ascii,
)
def test_escape_among_other_keys(read, steps, keys):
    assert read(*steps) == keys.split()


def test_no_control_sequence_is_ever_typed():
    dice, parser = random.Random(0), KeyParser(pytest.fail)
    for _ in range(5000):
        numbers = "".join(dice.choices("0123456789;;<?:", k=dice.randrange(7)))
        sequence = f"\x1b[{numbers}{dice.choice('ABCDEFGHIOPQRSZ~^@abcdhlmnt')}"
        keys = [event for event in parser.feed(sequence) if isinstance(event, events.Key)]
        assert not any(key.is_printable for key in keys), ascii(sequence)
    assert [event.key for event in parser.feed("z")] == ["z"]


def test_a_paste_past_the_limit_is_dropped_whole(read):
    assert read("a" + START, *["q" * 4096] * 100, END + "b") == ["a", "refused", "b"]


def test_a_flood_of_keys_is_cut_short(read):
    seen = read(*["k" * 4000] * 20)
    assert (seen.count("k"), "refused" in seen) == (MOST_TYPED_AT_ONCE, True)
