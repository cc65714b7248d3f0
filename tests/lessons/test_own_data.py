"""The claims of the lesson `own-data` and its lab."""

from own_data.analysis.bundled import bundled
from own_data.analysis.models import Source
from own_data.analysis.run import run_study
from tests.support.lessons import blocks, numbers_in


def test_the_units_table_has_its_baseline(language):
    assert {"0.400", "0.844", "0.433"} <= numbers_in(blocks("own-data/units"))


def test_the_pipeline_example_agrees_with_the_report(language):
    outcomes = run_study(*bundled(), lambda *_: None).outcomes
    accuracies = (outcomes[s].figures["accuracy"].value for s in (Source.LOGISTIC, Source.BASELINE))
    assert {f"{value:.3f}" for value in accuracies} <= numbers_in(blocks("own-data/pipeline"))
