from collections.abc import Iterator

from engine.fitting.logistic_regression import LogisticRegression
from engine.odds_ratios import (
    log_odds,
    odds,
    odds_ratio,
    probability_after,
    table_odds_ratio,
    table_risk_ratio,
)
from lessons.coefficients.scales import MEME

TABLE = (30, 20, 10, 70)


def fitted_odds_ratio(l2: float) -> float:
    """A logistic regression of outcome on exposure, over the people in the table."""
    people = zip([(1, 1), (1, 0), (0, 1), (0, 0)], TABLE, strict=True)
    exposed, outcome = zip(*(cell for cell, count in people for _ in range(count)), strict=True)
    model = LogisticRegression(l2).fit([[x] for x in exposed], outcome)
    return odds_ratio(float(model.coefficients_[0]), 1)


def values() -> Iterator[tuple[str, float]]:
    for percent in (10, 20, 25, 50, 75, 90):
        yield f"odds_p{percent}", odds(percent / 100)
        yield f"log_odds_p{percent}", log_odds(percent / 100)
    for age in (20, 30):
        yield f"log_odds_{age}", MEME.log_odds(age)
        yield f"odds_{age}", MEME.odds(age)
        yield f"p_{age}", MEME.probability(age)
    yield "per_year", odds_ratio(MEME.slope, 1)
    yield "drop_per_year", 1 - odds_ratio(MEME.slope, 1)
    yield "per_decade", odds_ratio(MEME.slope, 10)
    yield "drop_per_decade", 1 - odds_ratio(MEME.slope, 10)
    yield "decade_younger", odds_ratio(MEME.slope, -10)
    yield "ten_drops", 10 * (1 - odds_ratio(MEME.slope, 1))
    yield "ten_ratios", 10 * odds_ratio(MEME.slope, 1)
    yield "per_month", MEME.slope / 12
    yield "p_ratio", MEME.probability(30) / MEME.probability(20)
    yield "p_drop", 1 - MEME.probability(30) / MEME.probability(20)
    for percent in (1, 40, 90):
        yield f"tripled_{percent}", probability_after(percent / 100, 3)
    yield "ratio_up", odds_ratio(0.7, 1)
    yield "ratio_down", odds_ratio(-0.7, 1)
    yield "table_ratio", table_odds_ratio(*TABLE)
    yield "table_reversed", 1 / table_odds_ratio(*TABLE)
    yield "table_risk", table_risk_ratio(*TABLE)
    yield "fitted", fitted_odds_ratio(l2=0)
    yield "penalised", fitted_odds_ratio(l2=1)


PICTURES = {
    "probability": lambda: [[MEME.plots(20, 30)[2]]],
    "three-scales": lambda: [[plot] for plot in MEME.plots(20, 30)],
}
