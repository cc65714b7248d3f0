"""A learner's own function, drawn over the reference. Whatever it returned, there is a plot.

One plot cannot show every fault, so the code is checked too, and the caption says if it fails.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from coursekit.authoring.cases import Curve, Regions
from coursekit.authoring.charts import Axis, Chart, Line, Panel, Plot, Points, scatter
from coursekit.authoring.ink import Ink, Inked
from coursekit.compare import is_number, leaves, shape
from coursekit.course.exercise import Exercise
from coursekit.grading.attempt import Attempt
from coursekit.grading.faults import fault_verdict
from coursekit.i18n import _, ngettext
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import Job
from engine.arrays import Floats

_MOST_MARKS = 60
_MOST_ZOOM = 3
_VISIBLE_GAP = 0.05
"""As a share of the plot's height."""


class Comparison(NamedTuple):
    panel: Panel
    caption: str


class Drawing:
    """Runs an answer on the exercise's picture, and on its cases."""

    def __init__(self, sandbox: Sandbox, exercise: Exercise, source: bytes, path: Path) -> None:
        self._picture: Curve | Regions = exercise.module("cases").PICTURE()
        self._expected = self._picture.case.evaluate(vars(exercise.reference))
        job = Job(source, str(path), (self._picture.case,), supplied=exercise.supplied_to(path))
        self._run = Attempt(sandbox, job)
        self._check = Attempt.check(sandbox, exercise, source, path)

    def finish(self) -> None:
        """Blocks until the learner's code has ended."""
        self._run.finish()
        self._check.finish()

    def comparison(self) -> Comparison:
        outcome = self._run.finish()
        result = (outcome.module, *outcome.cases)[-1]
        failing = next((mark.name for mark in self._check.marks() if not mark.passed), "")
        panel, caption = compare(self._picture, result.value, self._expected, failing)
        if result.fault:
            caption = fault_verdict(result.fault, self._run.job).summary.replace("`", "")
        return Comparison(panel, caption)

    def cancel(self) -> None:
        self._run.cancel()
        self._check.cancel()


def compare(picture: Curve | Regions, theirs: Any, ours: Any, failing: str = "") -> Comparison:
    """`failing` names the first group of cases that the same code fails, if any."""
    if isinstance(picture, Curve):
        panel, difference = _curves(picture, theirs, ours)
        otherwise = _("Where your code is right, its marks lie on the dotted reference.")
    else:
        panel, difference = _regions(picture, theirs, ours)
        otherwise = _("The two give the same class on {share:.1%} of the plane.").format(share=1)
    if not failing:
        return Comparison(panel, difference or otherwise)
    verdict = _("Your code fails the check, at “{group}”.").format(group=failing)
    return Comparison(panel, f"{verdict} {difference or _('This plot may not show why.')}")


def _numbers(value: Any) -> Floats:
    """Flat, with NaN for whatever is not a finite number."""
    flat = np.array([leaf if is_number(leaf) else np.nan for leaf in leaves(value)], dtype=float)
    with np.errstate(over="ignore"):  # Rounding keeps 1.0000000000000002 on a plot that ends at 1.
        rounded = flat.round(12)
    return np.where(np.isfinite(rounded), rounded, np.nan)


def _coordinates(curve: Curve, value: Any) -> Floats | None:
    if curve.x is None:
        is_pair = len(shape(value)) == 2 and len(value) == 2 and value[0]
        flat = _numbers(value)
        return flat.reshape(2, -1) if is_pair and len(flat) % 2 == 0 else None
    y = _numbers(value)
    return np.array([curve.x, y]) if len(y) == len(curve.x) else None


def _axis(values: Floats, label: str) -> Axis:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    top = Axis.up_to(max(high, -low, 1e-9)).high
    bottom = -top if low < 0 else 0
    return Axis(bottom, top, (bottom, (bottom + top) / 2, top), label)


def _curves(curve: Curve, theirs: Any, ours: Any) -> Comparison:
    """The caption is the difference that can be seen, and empty if there is none to tell."""
    reference, drawn = _coordinates(curve, ours), _coordinates(curve, theirs)
    assert reference is not None
    heights = reference[1]
    if drawn is not None:  # Make room for their curve, unless that would flatten the reference.
        heights = np.append(
            heights, drawn[1][abs(drawn[1]) <= _MOST_ZOOM * np.nanmax(abs(heights))]
        )
    x, y = _axis(reference[0], curve.x_label), _axis(heights, curve.y_label)
    layers: list[Line | Points] = [Line(reference[0], reference[1], Ink.CLASS_0)]
    caption = _("Your result does not have the shape of a curve, so only the reference is drawn.")
    if drawn is not None:
        marks = drawn[:, :: -(-drawn.shape[1] // _MOST_MARKS)]
        layers.append(Points(marks[0], marks[1], Ink.CLASS_1, "×"))
        if curve.x is None:  # Between its corners is where a wrong ROC curve shows.
            layers.insert(0, Line(drawn[0], drawn[1], Ink.CLASS_1))
        inside = (drawn >= [[x.low], [y.low]]) & (drawn <= [[x.high], [y.high]])
        caption = ""
        if missing := int((~inside.all(axis=0)).sum()):
            caption = ngettext(
                "{count} of your {total} values is off the plot, or is not a number.",
                "{count} of your {total} values are off the plot, or are not numbers.",
                missing,
            )
            caption = caption.format(count=missing, total=drawn.shape[1])
        elif curve.x is not None and abs(drawn - reference).max() > _VISIBLE_GAP * (y.high - y.low):
            caption = _("Your marks should lie on the dotted reference.")
    legend = [Inked("× " + _("yours"), Ink.CLASS_1), Inked("⠤ " + _("expected"), Ink.CLASS_0)]
    return Comparison([[Plot(Chart("", x, y, layers, legend))]], caption)


def _regions(regions: Regions, theirs: Any, ours: Any) -> Comparison:
    inputs = regions.case.inputs
    grid, X, y = (np.asarray(inputs[name]) for name in ("X_new", "X", "y"))
    low, high = grid.min(axis=0), grid.max(axis=0)
    axes = [Axis(low[j], high[j], (low[j], high[j]), name) for j, name in enumerate(("x₁", "x₂"))]
    points = scatter(X, y)

    def look_up(table: Floats) -> Callable[[Floats], Floats]:
        rows, columns = regions.grid_shape

        def classify(where: Floats) -> Floats:
            cell = np.rint((where - low) / (high - low) * [columns - 1, rows - 1]).astype(int)
            found: Floats = table[cell[:, 1] * columns + cell[:, 0]]
            return found

        return classify

    reference, flat = np.array(ours, dtype=float), _numbers(theirs)
    tables = {_("expected"): reference}
    caption = _("Your result is not a table of probabilities, so only the reference is drawn.")
    if shape(theirs) == reference.shape and flat.size == reference.size:
        table = np.nan_to_num(flat.reshape(reference.shape))
        tables = {_("yours"): table, **tables}
        caption = ""
        if share := (table.argmax(axis=1) != reference.argmax(axis=1)).mean():
            caption = _("The two give different classes on {share:.1%} of the plane.")
            caption = caption.format(share=np.ceil(share * 1000) / 1000)
    panel = [
        [Plot(Chart(title, axes[0], axes[1], points, regions=look_up(table)))]
        for title, table in tables.items()
    ]
    return Comparison(panel, caption)
