"""The drill on reading a reliability diagram."""

from random import Random

from coursekit.authoring.charts import Plot
from coursekit.authoring.drills import Problem, choice
from coursekit.i18n import translator
from engine.logistic import sigmoid
from engine.odds_ratios import log_odds
from lessons.scoring_rules.forecasts import Forecasts

_ = translator(__file__)

SAID = (0.1, 0.3, 0.5, 0.7, 0.9)
# The slope and the shift that take the log-odds of what is said to those of what is seen.
SHAPES = {
    "calibrated": (1, 0),
    "overconfident": (0.25, 0),
    "underconfident": (3, 0),
    "high": (1, -1.5),
    "low": (1, 1.5),
}


def _readings() -> dict[str, tuple[str, str]]:
    """What each shape is called, and how it looks."""
    return {
        "calibrated": (_("It is well calibrated"), _("the points lie along the diagonal")),
        "overconfident": (_("It is overconfident"), _("the curve is flatter than the diagonal")),
        "underconfident": (_("It is underconfident"), _("the curve is steeper than the diagonal")),
        "high": (_("It overstates the chance of a 1"), _("every point is below the diagonal")),
        "low": (_("It understates the chance of a 1"), _("every point is above the diagonal")),
    }


def read_diagram(dice: Random) -> Problem:
    readings = _readings()
    shape, *others = dice.sample(list(SHAPES), 3)
    (slope, shift), cases = SHAPES[shape], 100 * dice.randint(4, 20)
    seen = [float(sigmoid(slope * log_odds(p) + shift + dice.uniform(-0.1, 0.1))) for p in SAID]
    groups = [(p, cases, round(cases * share)) for p, share in zip(SAID, seen, strict=True)]
    prompt = _("Each ● sums up {cases} of a model's forecasts. What do you make of the model?")
    return choice(
        dice,
        "",
        prompt.format(cases=cases),
        readings[shape][0],
        [(readings[o][0], _("That is when {look}.").format(look=readings[o][1])) for o in others],
        _("Here {look}.").format(look=readings[shape][1]),
        picture=[[Plot(Forecasts.tally(*groups).diagram("", 2 * len(SAID)))]],
    )
