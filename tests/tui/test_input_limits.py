import itertools

from hypothesis import given
from hypothesis import strategies as st

from tui.terminal.input_limits import MOST_TYPED_AT_ONCE, LimitedInput

START, END = "\x1b[200~", "\x1b[201~"


def feed(*chunks):
    refusals = []
    decoder = LimitedInput(lambda: refusals.append(True))
    return "".join(decoder.decode(chunk) for chunk in chunks), len(refusals)


@given(st.lists(st.integers(0, 40)))
def test_ordinary_input_passes_wherever_it_is_cut(cuts):
    data = f"añ\x1b[20~{START}σ = 1\r\x1b[2{END}\x1b[Cz".encode()
    edges = [0, *sorted(cuts), len(data)]
    chunks = [data[start:end] for start, end in itertools.pairwise(edges)]
    assert feed(*chunks) == (data.decode(), 0)


def test_escape_does_not_wait_and_bad_bytes_are_dropped():
    assert feed(b"\xf1a\x1b") == ("a\x1b", 0)


def test_a_paste_past_the_limit_is_dropped_whole():
    chunks = [b"a" + START.encode(), *[b"q" * 4096] * 100, END.encode() + b"b"]
    assert feed(*chunks) == ("ab", 1)


def test_a_flood_of_keys_is_cut_short():
    passed, refusals = feed(*[b"k" * 4000] * 100)
    assert (len(passed), refusals > 0) == (MOST_TYPED_AT_ONCE, True)
