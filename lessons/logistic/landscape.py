"""A one-feature problem's loss seen from above, with the path that a method takes over it."""

from collections.abc import Sequence

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Marker, Plot
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine.arrays import Floats
from lessons.logistic.problems import Problem

_ = translator(__file__)

_RISES = (0.05, 0.4)
"""How far above the bottom each ring is."""
_DIRECTIONS, _HALVINGS, _FURTHEST = 48, 10, 12


class Landscape:
    def __init__(self, problem: Problem, intercepts: Axis, slopes: Axis) -> None:
        self._problem, self._axes = problem, (intercepts, slopes)
        # Directions that are evenly spread once the valley is made round.
        angles = np.linspace(0, 2 * np.pi, _DIRECTIONS + 1)
        stretch = np.linalg.cholesky(np.linalg.inv(problem.objective.hessian(problem.best)))
        directions = (stretch @ [np.cos(angles), np.sin(angles)]).T
        self._rings = [
            _line_through([self._reach(way, rise) for way in directions], 3, Ink.FAINT)
            for rise in _RISES
        ]

    def plot(self, path: Sequence[Floats]) -> Plot:
        layers = [*self._rings, _line_through(path, 12, Ink.CLASS_1)]
        legend = [
            Inked(_("○ start"), Ink.CLASS_1),
            Inked(_("◆ end"), Ink.ACCENT),
            Inked(_("× bottom"), Ink.TEXT),
        ]
        marks = [
            Marker(beta[0], beta[1], glyph, ink)
            for beta, glyph, ink in (
                (self._problem.best, "×", Ink.TEXT),
                (path[0], "○", Ink.CLASS_1),
                (path[-1], "◆", Ink.ACCENT),
            )
            if all(a.low <= b <= a.high for a, b in zip(self._axes, beta, strict=True))
        ]
        return Plot(Chart("", *self._axes, layers, legend), tuple(marks))

    def _reach(self, direction: Floats, rise: float) -> Floats:
        """The loss is convex, so going out from the bottom it passes each height once."""
        problem, near, far = self._problem, 0.0, float(_FURTHEST)
        for _halving in range(_HALVINGS):
            middle = (near + far) / 2
            if (
                problem.objective.loss(problem.best + middle * direction)
                < problem.lowest_loss + rise
            ):
                near = middle
            else:
                far = middle
        return problem.best + near * direction


def _line_through(corners: Sequence[Floats], pieces: int, ink: Ink) -> Line:
    """With points along each side, so that one that leaves the plot is drawn up to the edge."""
    along = np.arange(len(corners))
    wanted = np.linspace(0, along[-1], along[-1] * pieces + 1)
    x, y = (np.interp(wanted, along, side) for side in np.transpose(corners))
    return Line(x, y, ink)
