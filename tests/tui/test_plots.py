import importlib.util
import sys

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from coursekit.authoring.charts import Axis, Bars, Chart, Line, Marker, Plot, Points
from coursekit.authoring.ink import Ink
from tui.render.plots.panel import render_panel

UNIT = Axis.unit()


def draw(layers, marks=()):
    plot = Plot(Chart("", UNIT, UNIT, layers), marks)
    return [strip.text for strip in render_panel([[plot]], 45, 13)]


@given(st.lists(st.tuples(st.floats(), st.floats()), min_size=1, max_size=9))
def test_no_value_can_abort_the_process(points):
    x, y = np.array(points).T
    lines = draw(
        [Line(x, y, Ink.TEXT), Points(x, y, Ink.TEXT, "x"), Bars([0, 1], y[:1], Ink.TEXT, True)]
    )
    assert [len(line) for line in lines] == [45] * 13


@given(st.integers(0, 39), st.integers(0, 9), st.floats(0.1, 0.9))
def test_a_marker_lands_on_the_cell_where_plotext_draws_that_point(column, row, within):
    x, y = (column + within) / 40, (row + within) / 10
    assert draw([], (Marker(x, y),)) == draw([Points([x], [y], Ink.TEXT, "◆")])


def test_bars_have_their_heights():
    canvas = [line[5:] for line in draw([Bars([0, 0.5, 1], [0.2, 1], Ink.TEXT, True)])[1:11]]
    assert canvas == [" " * 20 + "█" * 20] * 8 + ["█" * 40] * 2


def test_plotext_is_loaded_without_its_manual():
    assert "plotext" in sys.modules
    assert not any(name.startswith("plotext._doc.sections") for name in sys.modules)
    assert importlib.util.find_spec("plotext._doc.sections")
