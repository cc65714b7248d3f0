"""The drills that ask for judgement, each answered from what is on the screen alone."""

import re

import numpy as np

from coursekit.authoring.charts import Line, Points
from coursekit.course.concepts import concepts
from tests.support.drill_oracles import numbers_in


def asked(concept_id):
    """Each problem with its right option. Every option is right at some time."""
    problems = [concepts()[concept_id].problem(seed) for seed in range(200)]
    rights = [next(o.text for o in p.question.options if o.correct) for p in problems]
    assert set(rights) == {o.text for p in problems for o in p.question.options}
    return zip(problems, rights, strict=True)


def layers(problem, kind):
    [[plot]] = problem.picture.panel
    return [layer for layer in plot.chart.layers if isinstance(layer, kind)]


def test_the_split_follows_the_story():
    for problem, right in asked("which-split"):
        is_grouped = re.search(r"have \d+ recordings|photographs|essays", problem.story)
        is_timed = re.search("next month|next year|tomorrow", problem.story)
        assert ("groups" if is_grouped else "recent" if is_timed else "random") in right


def test_the_reading_follows_the_diagram():
    for problem, right in asked("read-reliability"):
        points = layers(problem, Points)[-1]
        low, _middle, high = (np.array(points.y) - points.x)[1:4]
        if max(abs(low), abs(high)) < 0.04:
            assert "well calibrated" in right
            continue
        assert min(abs(low), abs(high)) > 0.11
        readings = {(1, 1): "understates", (0, 0): "overstates", (1, 0): "overconfident"}
        assert readings.get((low > 0, high > 0), "underconfident") in right


def test_the_verdict_follows_the_curves_and_is_clear_by_eye():
    for problem, right in asked("read-roc"):
        percent, limit = numbers_in(problem.question.prompt)
        assert [letter.glyph for letter in layers(problem, Points)] == ["A", "B"]
        a, b = (np.interp(limit, c.x, c.y) - percent / 100 for c in layers(problem, Line))
        assert min(abs(a), abs(b)) > 0.11
        verdicts = {(1, 1): "Both", (1, 0): "Only A", (0, 1): "Only B", (0, 0): "Neither"}
        assert right.startswith(verdicts[a > 0, b > 0])


def test_a_report_has_the_fault_named_and_no_other():
    for problem, right in asked("find-the-fault"):
        story = problem.story
        rows, positives, hits = numbers_in(story)
        faults = {
            "leaks": re.search("days spent|reminders|missed", story),
            "split": re.search("several.*at random", story),
            "choose": "on the test rows" in story,
            "small": positives < 100,
            "baseline": hits <= rows - positives,
        }
        [fault] = [name for name, is_there in faults.items() if is_there] or ["no fault"]
        assert fault in right
