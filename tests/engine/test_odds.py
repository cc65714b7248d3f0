import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit

from engine.odds_ratios import (
    log_odds,
    odds,
    odds_ratio,
    probability_after,
    probability_from_odds,
    table_odds_ratio,
    table_risk_ratio,
)

CHANCES = st.floats(1e-6, 1 - 1e-6)
COUNTS = st.integers(1, 1000)


@given(CHANCES, st.floats(-5, 5))
def test_the_conversions_agree_with_scipy(p, beta):
    assert log_odds(p) == pytest.approx(logit(p), abs=1e-9)
    assert probability_from_odds(odds(p)) == pytest.approx(p)
    assert probability_after(p, odds_ratio(beta, 1)) == pytest.approx(expit(logit(p) + beta))


@given(st.tuples(COUNTS, COUNTS, COUNTS, COUNTS))
def test_the_risk_ratio_lies_between_one_and_the_odds_ratio(cells):
    low, high = sorted([1, table_odds_ratio(*cells)])
    assert low - 1e-9 <= table_risk_ratio(*cells) <= high + 1e-9


@pytest.mark.parametrize(
    "call",
    [
        lambda: odds(1),
        lambda: odds(-0.1),
        lambda: log_odds(math.nan),
        lambda: probability_from_odds(-1),
        lambda: probability_after(0.4, math.nan),
        lambda: odds_ratio(math.nan, 1),
        lambda: table_odds_ratio(1, 0, 1, 1),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ValueError, match=r"must|NaN"):
        call()
