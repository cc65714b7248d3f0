"""The drill on reading two ROC curves that cross."""

from random import Random
from statistics import NormalDist

import numpy as np

from coursekit.authoring.charts import Axis, Chart, Line, Plot, Points
from coursekit.authoring.drills import Problem, choice
from coursekit.authoring.ink import CLASS_INKS
from coursekit.i18n import translator

_ = translator(__file__)

# Each curve is that of two bells: their gap, and the ratio of their spreads.
STRONG_EARLY, STRONG_LATE = (0.4, 0.15), (0.9, 2.0)
CLEAR_GAP = 0.12
"""The least that can be told by eye, on a plot of a few rows."""
FPRS = np.linspace(0, 1, 101)


def _tpr(curve: tuple[float, float], fpr: float) -> float:
    if fpr in (0, 1):
        return fpr
    gap, ratio = curve
    return NormalDist().cdf(gap + ratio * NormalDist().inv_cdf(fpr))


def _chart(curves: list[tuple[float, float]]) -> Chart:
    lines: list[Line | Points] = []
    letters = []
    for name, curve, ink in zip("AB", curves, CLASS_INKS, strict=False):
        lines.append(Line(FPRS, [_tpr(curve, fpr) for fpr in FPRS], ink))
        letters.append(Points([0.15, 0.7], [_tpr(curve, 0.15), _tpr(curve, 0.7)], ink, name))
    return Chart(_("TPR"), Axis.unit(_("FPR")), Axis.unit(), lines + letters)


def read_curves(dice: Random) -> Problem | None:
    curves = dice.sample([STRONG_EARLY, STRONG_LATE], 2)
    verdicts = {
        (True, False): _("Only A can do it"),
        (False, True): _("Only B can do it"),
        (True, True): _("Both can do it"),
        (False, False): _("Neither can do it"),
    }
    # The verdict comes first, so that each is as common as any other.
    verdict, *others = dice.sample(list(verdicts), 3)
    tasks = [
        (limit, need)
        for limit in (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
        for need in np.arange(4, 20) / 20
        if all(abs(_tpr(curve, limit) - need) >= CLEAR_GAP for curve in curves)
        and tuple(_tpr(curve, limit) > need for curve in curves) == verdict
    ]
    limit, need = dice.choice(tasks)
    a, b = (_tpr(curve, limit) for curve in curves)
    prompt = _(
        "Which model can catch {need:.0%} of the positives, with an FPR of at most {limit:g}?"
    )
    advice = _("Go to FPR {limit:g}, and see which curves are above TPR {need:g} there.")
    return choice(
        dice,
        "",
        prompt.format(need=need, limit=limit),
        verdicts[verdict],
        [(verdicts[other], advice.format(need=need, limit=limit)) for other in others],
        _("At FPR {limit:g}, the TPR is {a:.2f} for A and {b:.2f} for B.").format(
            limit=limit, a=a, b=b
        ),
        picture=[[Plot(_chart(curves))]],
    )
