import pytest

from lessons.numeric import is_number, means


@pytest.mark.parametrize(
    ("figure", "accepted", "refused"),
    [
        ("0.75", "0.75 0,75 .75 3/4 3:4 75% 0.750 1,5/2", "75 0.8 0.754 0.7 4/3 3/0 -0.75"),
        ("0.667", "2/3 0.67 0.6667 66.7% 67% 0,667", "0.7 0.66 0.668 667 1"),
        ("3", "3 3.0 6/2", "300% 3.4 2.9"),
        ("10.5", "10.5 10,5 21/2", "10 11 105"),
        ("−0.223", "-0.223 -0,22 −0.2231", "0.223 -0.2"),
        ("1000", "1000 1,000 1.000", "1 100"),
    ],
)
def test_what_counts_as_the_figure(figure, accepted, refused):
    assert [text for text in accepted.split() + refused.split() if means(text, figure)] == (
        accepted.split()
    )


@pytest.mark.parametrize("text", ["", "-", ".", "1/", "1/0", "1.2.3", "%", "1/2%", "1e3"])
def test_what_is_not_a_number(text):
    assert not is_number(text)
    assert not means(text, "0.5")
