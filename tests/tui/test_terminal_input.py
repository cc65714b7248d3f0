"""Keys as terminals and networks really deliver them, to the editor in a real pseudo-terminal."""

import time

from classroom.learner.home import answer_path
from tests.support.terminal import F7, Terminal

PROGRAM = "import math\n\ndef f(x):\n    if x:\n        y = [\n  1]\n\n    return x\nz = 2\n"


def typed_over_all(home, *steps):
    """The file after these bytes and pauses."""
    answer_path(home, "odds-ratio").parent.mkdir(parents=True)
    answer_path(home, "odds-ratio").write_text("# Begun.")
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("# Begun.")
        terminal.settle(0.5)
        terminal.send(F7 + "\x7f")
        for step in steps:
            if isinstance(step, float):
                time.sleep(step)
            else:
                terminal.send(step)
        terminal.send("#end")
        terminal.expect("#end")
        assert terminal.quit() == 0
    return answer_path(home, "odds-ratio").read_text().removesuffix("#end")


def test_slow_and_old_style_sequences_leave_nothing_in_the_text(home):
    left = ["\x1b", 0.15, "[", 0.15, "D"]
    mouse = ["\x1b", 0.1, "[<35;1", 0.5, "0;10M", b"\x1b[MC\xc8+", "\x1b[67;10;10M"]
    assert typed_over_all(home, "ac", *left, "b", *mouse, "\x1b[99~\x1b[F") == "abc"


def test_shift_changes_neither_enter_nor_backspace_under_the_kitty_protocol(home):
    assert typed_over_all(home, "ab\x1b[127;2u\x1b[13;2u\x1b[99;2;67u") == "a\nC"


def test_a_paste_sent_as_keys_keeps_its_own_indentation(home):
    first, rest = PROGRAM.split(":\n", 1)
    steps = [PROGRAM.replace("\n", "\r"), 0.5, PROGRAM, 0.5, first + ":\r\n", 0.08, rest, 0.5]
    assert typed_over_all(home, *steps, "if z:\r", 0.5, " ") == PROGRAM * 3 + "if z:\n     "


def test_tab_completes_in_a_burst_but_not_in_a_paste(home):
    typed = typed_over_all(home, "np.ze\t", 0.5, ":\r  np.ze\t")
    assert typed == "np.zeros:\n  np.ze "


def test_escape_leaves_and_the_rest_of_its_burst_is_not_typed(home):
    with Terminal("open", "odds-ratio") as terminal:
        terminal.expect("def odds_ratio")
        terminal.send(F7 + "kept\x1b\r\x1b[A")
        terminal.settle(0.5)
        terminal.send("\x1b")
        terminal.expect("Course map")
        assert terminal.quit() == 0
    assert answer_path(home, "odds-ratio").read_text() == "kept"
