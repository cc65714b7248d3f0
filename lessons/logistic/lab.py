from functools import cache, lru_cache, partial

import numpy as np

from coursekit.authoring.charts import (
    Chart,
    Marker,
    Plot,
    Table,
)
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import (
    Challenge,
    Choice,
    Control,
    Lab,
    Settings,
    Slider,
    View,
    shows,
)
from coursekit.i18n import translator
from engine.arrays import Floats
from lessons.logistic.problems import MOST_STEPS, Problem, clouds, irises, rings, tumours

_ = translator(__file__)

PROBLEMS = (clouds, tumours, irises, partial(irises, l2=1), rings)
CLOUDS, IRISES = 0, 2
RATES = (0.5, 5, 30, None)
TOO_LARGE, NEWTON = 2, 3
COEFFICIENTS = {"b0": "β₀", "b1": "β₁", "b2": "β₂"}
FIRST_GUESS = (0, 1, 0)
UNSEEN = 5e-4
"""A difference that three decimals do not show."""


class Walk:
    """Every step of one method from one start."""

    def __init__(self, problem: Problem, start: tuple[float, ...], rate: float | None) -> None:
        self.problem = problem
        self.path = problem.path(start, rate)
        self.losses = problem.losses(self.path)
        title = _("Loss, with its penalty") if problem.l2 else _("Loss")
        self.loss_chart = problem.loss_chart(title, self.losses)
        self.map_chart = cache(self._map_chart)

    def gain(self, step: int) -> float:
        """How far this step lowered the loss."""
        return self.losses[max(step - 1, 0)] - self.losses[step]

    def gap(self, step: int) -> float:
        return self.losses[step] - self.problem.lowest_loss

    def gradient(self, step: int) -> Floats:
        return self.problem.objective.gradient(self.path[step])

    def _map_chart(self, step: int) -> Chart:
        return self.problem.map_chart(self.path[step])


class LogisticLab(Lab):
    def __init__(self) -> None:
        self._problem = cache(lambda position: PROBLEMS[position]())
        self._walks = lru_cache(maxsize=32)(Walk)

    def controls(self, settings: Settings) -> list[Control]:
        methods = tuple(
            _("descent, η = {rate:g}").format(rate=rate) if rate else "Newton" for rate in RATES
        )
        data = (_("two clouds"), _("breast tumours"), _("irises"), _("irises, λ = 1"), _("rings"))
        return [
            *(
                Slider(key, _("Start {name}").format(name=name), -4, 4, 0.1, guess, "{:+.1f}")
                for (key, name), guess in zip(COEFFICIENTS.items(), FIRST_GUESS, strict=True)
            ),
            Slider("steps", _("Steps"), 0, MOST_STEPS, 1, default=0, template="{:.0f}"),
            Choice("method", _("Method"), methods),
            Choice("data", _("Data"), data),
        ]

    def view(self, settings: Settings) -> View:
        walk, step = self._state(settings)
        here = Marker(step, walk.losses[step])
        panel = [[Plot(walk.map_chart(step))]]
        if can_step := shows(settings, "steps"):
            panel.append([Plot(walk.loss_chart, (here,), "steps")])
        return View(panel, _tables(walk, step), _sentence(walk, step, can_step))

    def challenges(self) -> list[Challenge]:
        def is_fitted_by_hand(settings: Settings) -> bool:
            walk, step = self._state(settings)
            return settings["data"] == CLOUDS and step == 0 and walk.gap(0) < 0.01

        def went_uphill(settings: Settings) -> bool:
            walk, step = self._state(settings)
            return walk.gain(step) < -UNSEEN

        def has_no_loss(settings: Settings) -> bool:
            walk, step = self._state(settings)
            return walk.losses[step] < 0.001

        return [
            Challenge(
                "by-hand",
                _("In the two clouds, with 0 steps, get within 0.01 of the lowest loss by hand."),
                _("Moving each coefficient against its gradient is all that descent does."),
                is_fitted_by_hand,
                {"b1": -0.3, "b2": 2.4},
                needs=("b2", "b1", "b0"),
                hints=(
                    _(
                        "Read the row of gradients. Raise a coefficient whose gradient is "
                        "negative; lower one whose is positive."
                    ),
                    _("Bring one gradient near 0, then the next, then go round again."),
                ),
            ),
            Challenge(
                "uphill",
                _("Gradient descent always sets off downhill. Stop on a step that ends higher up."),
                _("The gradient only knows the slope underfoot. A long step can cross the valley."),
                went_uphill,
                {"method": TOO_LARGE, "steps": 1},
                needs=("steps", "method"),
                hints=(
                    _(
                        "Reset, so as to start far from the bottom. Choose the largest rate, "
                        "and take one step at a time."
                    ),
                ),
            ),
            Challenge(
                "no-bottom",
                _("Get the loss below 0.001. Which data allow it, and what happens to β?"),
                _("A line separates these, so β grows without end. Now see what λ = 1 does."),
                has_no_loss,
                {"data": IRISES, "method": NEWTON, "steps": 15},
                needs=("data",),
                hints=(
                    _(
                        "The loss can near 0 only if a line separates the classes. Find those"
                        " data, and use the fastest method."
                    ),
                ),
            ),
        ]

    def _state(self, settings: Settings) -> tuple[Walk, int]:
        problem = self._problem(int(settings["data"]))
        start = tuple(settings[key] for key in COEFFICIENTS)
        return self._walks(problem, start, RATES[int(settings["method"])]), int(settings["steps"])


def _tables(walk: Walk, step: int) -> list[Table]:
    def muted(text: str) -> Inked:
        return Inked(text, Ink.MUTED)

    problem, beta = walk.problem, walk.path[step]
    coefficients: list[list[str | Inked]] = [
        ["", *map(muted, COEFFICIENTS.values())],
        [muted(_("now")), *(f"{value:+z.3f}" for value in beta)],
        [muted(_("gradient")), *(f"{value:+z.3f}" for value in walk.gradient(step))],
    ]
    loss = Inked(f"{walk.losses[step]:.3f}", Ink.ACCENT)
    accuracy = f"{problem.accuracy(beta):.3f}"
    scores: list[list[str | Inked]] = [
        [muted(_("loss")), loss, muted(_("lowest")), f"{problem.lowest_loss:.3f}"],
        [muted(_("accuracy")), accuracy, muted(_("baseline")), f"{problem.baseline:.3f}"],
    ]
    return [Table("lrrr", coefficients), Table("lrlr", scores)]


def _sentence(walk: Walk, step: int, can_step: bool) -> str:
    problem, gain, gap = walk.problem, walk.gain(step), walk.gap(step)
    if gain < -UNSEEN:
        return _(
            "Step {step} set off downhill, but it was too long: it crossed the valley and raised "
            "the loss by {rise:.3f}."
        ).format(step=step, rise=-gain)
    if problem.has_no_bottom and problem.accuracy(walk.path[step]) == 1:
        return _(
            "Every point is on its own side, so scaling β up always lowers the loss. There is no "
            "best fit: any method has to give up somewhere."
        )
    if gap < UNSEEN:
        if problem.l2:
            return _(
                "With the penalty there is a bottom: past this point, larger coefficients cost "
                "more than they save in log loss."
            )
        if problem.lowest_loss > 0.6:
            return _(
                "This is the bottom, and it is hardly better than a coin's 0.693. No straight "
                "boundary suits these data."
            )
        return _(
            "This is the bottom, to three decimals: the gradient has all but vanished, and no "
            "other coefficients have a lower loss on these training points."
        )
    if step == 0:
        gradient = walk.gradient(step)
        steepest = int(np.abs(gradient).argmax())
        if gradient[steepest] < 0:
            advice = _("The steepest slope is along {name}. It is negative, so raise {name}.")
        else:
            advice = _("The steepest slope is along {name}. It is positive, so lower {name}.")
        name = list(COEFFICIENTS.values())[steepest]
        otherwise = _("Or take steps, and let the method go on from here.") if can_step else ""
        return f"{advice.format(name=name)} {otherwise}".strip()
    return _(
        "Step {step} lowered the loss by {gain:z.3f}. It is still {gap:.3f} above the flat line, "
        "the lowest that it can go."
    ).format(step=step, gain=gain, gap=gap)


LAB = LogisticLab
