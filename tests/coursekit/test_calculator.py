import math
import random

import pytest

from coursekit.authoring import numeric
from coursekit.authoring.calculator import LONGEST, Unfinished, Unreadable, calculate


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2*3 - 4/8", 6.5),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2**-1", 0.5),
        ("1/(1 + e^-0,5)", 1 / (1 + math.exp(-0.5))),
        ("−[LN(0.8) + log(0.6)] ÷ 2", -math.log(0.48) / 2),
        ("log2(8) × log10(100)", 6),
        ("1/√(2π·4)", 1 / math.sqrt(8 * math.pi)),
        ("0.3² + 2(1+2) + 3x4", 18.09),
        ("1 - 5%", 0.95),
        ("4 2/3 * 3", 14),
        ("-1 1/2", -1.5),
        ("(1/4):(3/4)", 1 / 3),
        ("10 000 / 1,000,000", 0.01),
        ("1,386/2", 0.693),
        ("1e-3", 0.001),
        ("2e^2", 2 * math.e**2),
        ("1/3*3 - 1", 0),
        ("ln(exp(-800))", -800),
    ],
)
def test_values(text, value):
    assert float(calculate(text)) == pytest.approx(value, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ("9^9^9 exp(1e9) 1e999999999999999999999 0.1^9^9 9^9^9^9^9^9", "too large"),
        ("1/0 1:0 0^-1 1/(2-2)", "divides by zero"),
        ("ln(0) log2(-1)", "above 0"),
        ("sqrt(-1)", "no square root"),
        ("(-8)^(1/3)", "whole powers"),
        ("1/2e 1/2(3) e^2pi 1+2:3 1:2:3 1/4:3/4 1/2% 30/1,000 30/1.000", "two ways"),
        ("ln2 sqrt4", "needs brackets"),
        ("1.2.3 1,000.5", "not a number"),
        ("(2)3 5%3 e2", "sign such as"),
        ("2) (2]", "closes no"),
        ("*2 2+*3 () 5%%", "number is missing"),
        ("two sin(1) 3n", "not a number"),
        ("__import__('os') 1=1 3! ٣ 1_0", "cannot be read"),
        ("1" * (LONGEST + 1), "too long"),
    ],
)
def test_what_cannot_be_worked_out_says_why(texts, reason):
    for text in texts.split():
        with pytest.raises(Unreadable, match=reason):
            calculate(text)


def test_a_calculation_that_is_being_typed_is_not_called_wrong():
    text = "-ln(.5) + sqrt(2*pi)/(1 + exp(-1))"
    for end in range(len(text)):
        try:
            calculate(text[:end])
        except Unfinished:
            continue


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3/4", "= 0.75"),
        ("-e^0.25", "≈ −1.28403"),
        ("1234567+1", "= 1234568"),
        ("0*-1", "= 0"),
        ("2^100", "≈ 1.26765e+30"),
        ("1,000", "= 1 or 1000"),
        ("-1.400", "= −1.4 or −1400"),
        ("log(2)", "≈ 0.693147  (log is the natural logarithm)"),
    ],
)
def test_the_value_shown_before_enter(text, shown):
    assert numeric.preview(text) == shown


def expression(dice, depth):
    """Its text, and its value by Python's own arithmetic."""
    if not depth:
        value = dice.randint(1, 99) / 10
        return str(value).replace(".", dice.choice(".,")), value
    (a, x), (b, y) = expression(dice, depth - 1), expression(dice, dice.randrange(depth))
    return dice.choice(
        [
            (f"{a} + {b}", x + y),
            (f"({a})*({b})", x * y),
            (f"({a}) / ({b})", x / y),
            (f"({a})^-2", x**-2),
            (f"sqrt({a})", math.sqrt(x)),
            (f"ln(2+{a})", math.log(2 + x)),
        ]
    )


def test_random_calculations_agree_with_python():
    dice = random.Random(0)
    for _ in range(1000):
        text, value = expression(dice, 3)
        assert float(calculate(text)) == pytest.approx(value, rel=1e-10), text


def test_any_text_gets_a_value_or_a_reason_and_no_character_is_dropped():
    dice = random.Random(0)
    parts = [*"0123456789" * 2, *".,+-*/:^%()[] e²π", "ln(", "exp(", "sqrt(", "9^9", "000", "**"]
    texts = ["".join(dice.choices(parts, k=dice.randint(1, 9))) for _ in range(10_000)]
    read = 0
    for text in [*texts, "(" * LONGEST, "-" * LONGEST, "2^" * (LONGEST // 2)]:
        try:
            numeric.preview(text)
        except Unreadable:
            assert not numeric.means(text, "0.5")
        else:
            read += 1
            assert not (numeric.means(text, "0.667") and numeric.is_too_short(text, "0.667"))
            at = dice.randint(0, len(text))
            assert not numeric.is_number(text[:at] + dice.choice("q$_=\x00'") + text[at:])
    assert read > 1000
