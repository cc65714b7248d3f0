import re

import numpy as np
import pytest
from textual.geometry import Size

from classroom.learner.reading import Reading
from coursekit.authoring.labs import LabState
from coursekit.authoring.markup import Question
from coursekit.course.contents import find_step
from engine.multiclass import matrix_report
from lessons.multiclass.figures import CLINIC, values
from lessons.multiclass.lab import MulticlassLab, matrix_at
from lessons.multiclass.matrices import naive_bayes_matrix, resized, softmax_matrix
from tests.support.lessons import blocks
from tui.render.plots.panel import render_panel
from tui.widgets.step import lay_out_step

PLOT_ROOM_AT_80_BY_24 = (78, 13)


def lab_with(**settings):
    opened = LabState(MulticlassLab())
    for key, value in settings.items():
        opened.set(key, value)
    return opened


@pytest.mark.parametrize(
    ("step", "figures"),
    [
        ("report", "1.000 0.875 0.933 0.903 0.929 0.867 0.897 15 0.333"),
        ("weighted", "0.935 0.933 0.885"),
        ("macro", "0.95 0.75 0.25 80 15 5"),
        ("absent", "0.296 0.711 0.800"),
        ("two-f1s", "0.55 0.18"),
    ],
)
def test_the_lesson_shows_the_published_figures(step, figures, language):
    assert set(figures.split()) <= set(
        re.findall(r"\d+(?:\.\d+)?", repr(blocks(f"multiclass/{step}")))
    )


def test_the_typed_answers_are_the_engines():
    figures = dict(values())
    for step, expected in {
        "matrix": softmax_matrix("iris")[2, 1],
        "one-against-rest": figures["iris1_precision"],
        "clinic": figures["clinic2_recall"],
        "macro": figures["clinic_macro_f1"],
    }.items():
        (question,) = (
            block for block in blocks(f"multiclass/{step}") if isinstance(block, Question)
        )
        (right,) = (option.text for option in question.options if option.correct)
        assert float(right) == pytest.approx(expected)


def test_the_stripes_that_the_lesson_names_are_the_worst():
    precision, recall, _, _ = np.transpose(matrix_report(naive_bayes_matrix("digits")).classes)
    assert (precision.argmin(), recall.argmin()) == (8, 2)


def test_the_digits_matrix_is_whole_in_the_lesson(learner, language):
    item, position = find_step("multiclass/digits")
    reading = Reading(item.lesson, learner.record)
    reading.go_to(position)
    shown = [line.text.split() for line in lay_out_step(reading, Size(78, 22)).lines]
    for digit, row in enumerate(naive_bayes_matrix("digits")):
        assert [str(digit), *map(str, row)] in shown


def test_the_digits_matrix_is_whole_in_the_lab_at_its_largest(language):
    opened = lab_with(data=2, model=3, size=np.inf, others=np.inf)
    lines = render_panel(opened.view().panel, *PLOT_ROOM_AT_80_BY_24)
    shown = [line.text.replace("›", "").split()[:11] for line in lines]
    for digit, row in enumerate(matrix_at(opened.settings)):
        assert [str(digit), *map(str, row)] in shown


def test_resizing_keeps_each_rows_pattern():
    assert resized(CLINIC, np.array([1, 2, 3])).tolist() == [[76, 3, 1], [4, 24, 2], [6, 6, 3]]
    assert resized(CLINIC, np.full(3, 0.2)).sum(axis=1).tolist() == [16, 3, 1]


def test_only_the_answer_2_is_least_trusted():
    challenge = MulticlassLab().challenges()[2]
    states = [lab_with(**{**challenge.solution, "class": k}).settings for k in range(10)]
    assert [k for k, state in enumerate(states) if challenge.is_met(state)] == [2]
    precision, recall, _, _ = np.transpose(matrix_report(matrix_at(states[2])).classes)
    assert precision[2] < 0.75
    assert recall.argmin() == 8


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "catches 14 of 15; false alarms: 2. The classes are equal"),
        ({"data": 2}, "barely changes"),
        ({"class": 0, "size": 6}, "larger classes score better"),
        ({"class": 0, "others": 6}, "larger classes score worse"),
        ({"model": 3}, "never answers “versicolor”"),
    ],
)
def test_the_sentence_follows_the_state(settings, words):
    assert words in lab_with(**settings).view().sentence
