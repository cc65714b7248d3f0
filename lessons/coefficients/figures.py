from collections.abc import Iterator
from dataclasses import replace

from coursekit.authoring.charts import (
    Axis,
    Bar,
    BarList,
    Panel,
    Plot,
)
from coursekit.authoring.ink import Ink
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.fitting.logistic_regression import LogisticRegression
from engine.odds_ratios import (
    log_odds,
    odds,
    odds_ratio,
    probability_after,
    table_odds_ratio,
    table_risk_ratio,
)
from lessons.coefficients.scales import MEME, marks_at

_ = translator(__file__)

DECADE = 10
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


def ageing(scales: slice, sentence: str) -> Interactive:
    """A decade from any age. The charts are made once, so that their axes hold still."""
    charts = [plot.chart for plot in MEME.plots(0, DECADE)]
    charts[1] = replace(charts[1], y=Axis.up_to(MEME.odds(0)))
    measures = MEME.log_odds, MEME.odds, MEME.probability

    def view(age: float) -> tuple[Panel, str]:
        later = age + DECADE
        panel = [
            [Plot(chart, marks_at(measure, age, later), x_control="x")]
            for chart, measure in zip(charts, measures, strict=True)
        ]
        changes = (
            f"{measure(later) - measure(age):+.2f}".replace("-", "−") for measure in measures
        )
        return panel[scales], sentence.format(*changes, age=age, later=later)

    return Interactive(Slider("x", _("Age x"), 0, 70, 2, default=20, template="{:.0f}"), view)


def tripling() -> Interactive:
    def view(p: float) -> tuple[Panel, str]:
        after = probability_after(p, 3)
        bars = [
            Bar(_("before"), p, Ink.MUTED, f"{p:.3f}"),
            Bar(_("after"), after, Ink.ACCENT, f"{after:.3f}"),
        ]
        sentence = _("The odds are multiplied by 3, and the probability by {ratio:.2f}.")
        return [[BarList(_("Probability"), bars, reach=1)]], sentence.format(ratio=after / p)

    return Interactive(Slider("p", _("Starting p"), 0.02, 0.98, 0.02, default=0.4), view)


PICTURES = {
    "probability": lambda: ageing(
        slice(2, 3), _("From age {age:.0f} to {later:.0f}, the probability changes by {2}.")
    ),
    "three-scales": lambda: ageing(
        slice(None), _("In ten years: log-odds {0}, odds {1}, probability {2}.")
    ),
    "tripling": tripling,
}
