import random

import pytest

from coursekit.authoring.numeric import are_distinct, as_figure, is_number, is_too_short, means


@pytest.mark.parametrize(
    ("figure", "accepted", "refused"),
    [
        ("0.75", "0.75 0,75 .75 3/4 3:4 75% 0.750 1,5/2", "75 0.8 0.754 0.7 4/3 3/0 -0.75"),
        ("0.667", "2/3 0.67 0.6667 66.7% 67% 0,667", "0.7 0.66 0.668 667 1"),
        ("3", "3 3.0 6/2", "300% 3.4 2.9"),
        ("10.5", "10.5 10,5 21/2", "10 11 105"),
        ("−0.223", "-0.223 -0,22 −0.2231", "0.223 -0.2"),
        ("0.002", "0.002 0.0020 1/500 0.2%", "0.0025 0.0016"),
        ("0.083", "1/12 0.0833", "0.08 0.084"),
        ("1.284", "e^0.25 exp(1/4) e**0,25 sqrt(sqrt(e))", "0.25 e^0.25x 0.25e"),
        ("0.693", "ln(2) -log(0,5) 1-0.31", "2 log10(2) ln2"),
        ("0.5", "1/(1+e^0) 1/3*1.5 5e-1 1,200/2,400", "1/(1+e^0.001) 0.5)"),
        ("2/3", "2/3 4/6 0.67 0.6667 1-1/3", "0.7 3/2"),
        ("1000", "1000 1,000 1.000", "1 100"),
        ("−1.400", "-1.400 −1,400 -1.4", "1.400 -1400"),
    ],
)
def test_what_counts_as_the_figure(figure, accepted, refused):
    assert [text for text in accepted.split() + refused.split() if means(text, figure)] == (
        accepted.split()
    )


@pytest.mark.parametrize("text", ["", "-", ".", "1/", "1/0", "1.2.3", "%", "1/2%", "1 2"])
def test_what_is_not_a_number(text):
    assert not is_number(text)
    assert not means(text, "0.5")


@pytest.mark.parametrize(
    ("value", "figure"),
    [
        (0.1 + 0.2, "0.3"),
        (-1e-17, "0"),
        (-2.0, "−2"),
        (0.9375, "0.9375"),
        (2 / 3, "0.667"),
        (0.69996, "0.700"),
        (0.013497, "0.0135"),
        (100 / 3, "33.333"),
    ],
)
def test_a_value_as_a_figure(value, figure):
    assert as_figure(value) == figure


def test_a_rough_figure_may_be_missed_by_one_percent():
    assert [means("0.435", "0.433", is_rough) for is_rough in (False, True)] == [False, True]
    assert not means("0.438", "0.433", is_rough=True)


def test_a_mixed_number_keeps_its_whole_part():
    assert all(
        means(*pair) for pair in [("4 2/3", "4.667"), ("-1 1/2", "−1.5"), ("2 / 3", "0.667")]
    )
    assert not means("4 2/3", "14")
    assert means("1 200/2400", "0.5")


def test_what_is_cut_off_and_not_rounded():
    assert all(is_too_short(text, "0.667") for text in ["0.66", "0.666", "66%", "66,6%"])
    assert is_too_short("-0.66", "−0.667")
    wrong = [("0.65", "0.667"), ("0.668", "0.667"), ("0.34", "0.35"), ("-0.68", "−0.667")]
    assert not any(is_too_short(*pair) for pair in wrong)


def test_what_is_rounded_too_far():
    assert all(is_too_short(*pair) for pair in [("0,7", "0.667"), ("4%", "0.0373"), ("11", "10.7")])
    assert not any(is_too_short(text, "0.667") for text in ["0.67", "0.6", "1", "0", "7/10", ""])


def test_distinct_values_share_no_answer():
    dice = random.Random(0)
    for _ in range(2000):
        first = round(10 ** dice.uniform(-3, 2), dice.randint(3, 8))
        second = first * dice.uniform(1, 1.25)
        between = [f"{dice.uniform(first, second):.{places}f}" for places in range(6)]
        if not are_distinct(first, second):
            continue
        for typed in between:
            assert not all(means(typed, as_figure(v), is_rough=True) for v in (first, second))
