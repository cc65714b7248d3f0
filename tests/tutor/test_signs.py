"""The lines behind a mistake in an applied exercise."""

from coursekit.tutor.signs import lines_like


def test_a_lone_line_gets_the_one_that_feeds_it_and_the_compiler_keeps_quiet(recwarn):
    source = b"def f(x):\n    cut = x / 2\n    return x > cut or x is 1\n"
    assert lines_like([">"], source, "f(3)", "") == [3, 2]
    assert not recwarn
