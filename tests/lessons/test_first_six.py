"""What lessons 1 to 6 must tell a learner who sees one question, or one plot, by itself."""

import re
from itertools import takewhile

import numpy as np
import pytest

from coursekit.authoring.charts import Line
from coursekit.authoring.labs import Bench
from coursekit.authoring.markup import Question
from coursekit.course.contents import course
from lessons.intro.scenes import inbox
from lessons.naive_bayes.fitted import Fitted
from lessons.text import figures as text
from tests.support.lessons import blocks
from tui.render.plots.panel import render_panel


def numbers_in(shown):
    return set(re.findall(r"\d+(?:\.\d+)?", repr(shown)))


@pytest.mark.parametrize(
    ("address", "figures"),
    [
        ("intro/memoriser", "0.15 0"),
        ("scoring-rules/expected", "0.7 0.6"),
        ("scoring-rules/refinement", "0.1 0.5 0.9 20 50 70 0.41"),
        ("bayes/prior", "4 6 5.0 1 10"),
        ("bayes/threshold", "0.5 0.2"),
        ("text/alpha", "2 3 0.94 1000"),
    ],
)
def test_a_question_names_the_figures_that_it_needs(address, figures, language):
    step = blocks(address)
    before = list(takewhile(lambda block: not isinstance(block, Question), step))
    assert set(figures.split()) <= numbers_in([before, step[len(before)].prompt])


def test_the_sum_of_the_weights_leads_to_the_posterior(language):
    values = dict(text.values())
    assert values["lead_ratio"] / (values["lead_ratio"] + 1) == pytest.approx(values["smoothed"])
    assert "16 / (16 + 1) = 0.94" in repr(blocks("text/weights"))


def test_the_baseline_of_the_clouds_is_the_commoner_test_class():
    assert np.bincount(Fitted("two-features").data.y_test).tolist() == [54, 36]


def test_the_first_bells_of_naive_bayes_are_drawn_down_to_their_tails():
    [[plot]] = course()["naive-bayes"].lesson.picture("bell")
    for bell in (layer.y for layer in plot.chart.layers if isinstance(layer, Line)):
        assert np.nan_to_num(bell[[0, -1]]).max() < np.nanmax(bell) / 10


def test_the_iris_species_are_named_in_full_in_the_lab(language):
    bench = Bench(course()["naive-bayes"].lesson.make_lab())
    bench.set("data", 1)
    shown = "".join(line.text for line in render_panel(bench.view().panel, 78, 14))
    assert "○ setosa ▲ versicolor ■ virginica" in " ".join(shown.split())


def test_the_two_sides_of_a_line_are_shaded_at_full_strength():
    scene = inbox()
    regions = scene.chart("", scene.line(90, 0)).regions
    assert regions(np.array([[20, 0], [20, 6]])).tolist() == [[1, 0], [0, 1]]
