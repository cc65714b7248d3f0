"""Figures and claims of the lessons from `coefficients` on."""

import re

import pytest

from coursekit.authoring.labs import Bench
from coursekit.authoring.markup import Question
from coursekit.authoring.percent import percents
from lessons.coefficients.lab import OddsLab
from lessons.confusion.lab import ConfusionLab
from own_data.analysis.bundled import bundled
from own_data.analysis.results import Source
from own_data.analysis.run import run_study
from tests.support.lessons import blocks


def numbers(shown):
    return set(re.findall(r"\d+(?:\.\d+)?", repr(shown)))


def view(lab, **settings):
    return lab.view(Bench(lab).settings | settings)


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("roc/prevalence", "0.872 0.789"),
        ("multiclass/weighted", "80 15 5 0.95 0.75 0.25 0.65"),
        ("multiclass/absent", "80 15 5 0.889"),
    ],
)
def test_a_question_has_its_figures_when_it_comes_back_alone(address, figures, language):
    page = blocks(address)
    asked = next(n for n, block in enumerate(page) if isinstance(block, Question))
    assert set(figures.split()) <= numbers([page[:asked], page[asked].prompt])


def test_the_units_table_has_its_baseline(language):
    assert {"0.600", "0.844", "0.433"} <= numbers(blocks("own-data/units"))


def test_the_pipeline_example_agrees_with_the_report(language):
    outcomes = run_study(*bundled(), lambda *_: None).outcomes
    accuracies = (outcomes[s].metrics["accuracy"] for s in (Source.LOGISTIC, Source.BASELINE))
    assert {f"{value:.3f}" for value in accuracies} <= numbers(blocks("own-data/pipeline"))


@pytest.mark.parametrize(
    ("shares", "texts"),
    [
        ([0.872], ["87.2%"]),
        ([0, 1], ["0.0%", "100.0%"]),
        ([0.9996], ["99.96%"]),
        ([0.00004], ["0.004%"]),
        ([0.9988, 0.9994], ["99.88%", "99.94%"]),
    ],
)
def test_almost_is_not_rounded_to_all_or_nothing(shares, texts):
    assert percents(*shares) == texts


def test_the_odds_labs_table_keeps_large_odds_plain_and_short_of_certainty():
    *_, odds, probability = view(OddsLab(), x=60, slope=0.07).tables[0].rows
    assert odds[1:3] == ["812", "1636"]
    *_, odds, probability = view(OddsLab(), x=60, slope=0.12).tables[0].rows
    assert probability[1:3] == [">0.999", ">0.999"]


@pytest.mark.parametrize(("sensitivity", "caught"), [(0, 0), (0.01, 1), (0.99, 29), (1, 30)])
def test_the_queue_of_the_ill_hides_no_miss_and_no_catch(sensitivity, caught):
    queue = view(ConfusionLab(), sensitivity=sensitivity).panel[0][2]
    assert [cell.text for cell in queue.rows[0]] == ["▲" * caught, "△" * (30 - caught)]
