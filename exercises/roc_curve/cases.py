import math
from typing import Any

import numpy as np
from numpy.random import Generator

from coursekit.authoring.cases import Curve, Group
from coursekit.i18n import translator
from engine import curves
from exercises._shared.rankings import ask, rankings

_ = translator(__file__)

REFERENCE = curves

Point = list[float]
ROUNDING = 1e-9


def is_on_the_way(start: Point, point: Point, end: Point) -> bool:
    run, rise = end[0] - start[0], end[1] - start[1]
    aside = run * (point[1] - start[1]) - rise * (point[0] - start[0])
    detour = math.dist(start, point) + math.dist(point, end) - math.dist(start, end)
    return abs(aside) < ROUNDING and detour < ROUNDING


def bends(curve: Any) -> list[Point]:
    """The curve's two ends and the points where it turns, from its lower end."""
    fpr, tpr = curve
    if len(fpr) != len(tpr):
        return []  # A wrong curve, not a wrong shape: its group's advice says where it breaks.
    points = np.column_stack([fpr, tpr]).astype(float).tolist()
    if len(points[0]) != 2 or not np.ndim(fpr):
        raise ValueError("a curve is two flat sequences")
    if points[0][::-1] > points[-1][::-1]:
        points.reverse()
    kept: list[Point] = []
    for point in points:
        if len(kept) > 1 and is_on_the_way(kept[-2], kept[-1], point):
            kept.pop()
        kept.append(point)
    return kept


def groups(random: Generator) -> list[Group]:
    return [
        Group(name, [ask("roc_curve", ranking) for ranking in problems], canonical=bends)
        for name, problems in rankings(random).items()
    ]


def staircase_with_a_tie() -> Curve:
    y_true = [1, 1, 1, 0, 1, 1, 0, 1, 0, 0]
    scores = [0.55, 0.85, 0.35, 0.15, 0.95, 0.55, 0.75, 0.65, 0.25, 0.55]
    return Curve(ask("roc_curve", (y_true, scores)), None, _("FPR"), _("TPR"))


PICTURE = staircase_with_a_tie
