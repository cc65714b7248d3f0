"""The claims of the lesson `coefficients` and its lab."""

from lessons.coefficients.lab import OddsLab
from tests.support.lessons import view


def test_the_odds_labs_table_keeps_large_odds_plain_and_short_of_certainty():
    *_, odds, probability = view(OddsLab(), x=60, slope=0.07).tables[0].rows
    assert odds[1:3] == ["812", "1636"]
    *_, odds, probability = view(OddsLab(), x=60, slope=0.12).tables[0].rows
    assert probability[1:3] == [">0.999", ">0.999"]
