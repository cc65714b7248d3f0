from random import Random

from coursekit.authoring.drills import Problem, bracketed, number
from coursekit.i18n import translator

_ = translator(__file__)


def small_move(dice: Random) -> Problem | None:
    x, height = dice.randint(1, 6), dice.randint(3, 12)
    slope, move = dice.choice([-1, 1]) * dice.randint(2, 6), dice.choice([-2, -1, 1, 2]) / 10
    return number(
        _("At x = {x}, a function's value is {height} and its derivative is {slope}."),
        _("From those, estimate its value at x = {near}."),
        height + slope * move,
        [
            (height - slope * move, _("Check the signs of the slope and of the move.")),
            (
                height + slope,
                _("That is a whole unit to the right. Multiply by the move."),
            ),
            (slope * move, _("That is the change. Add it to the value that you began at.")),
        ],
        _(
            "The change is the slope times the move: {slope} × {move} = {change}.\n"
            "Add it to the value: {height} + {plus} = {answer}."
        ),
        x=x,
        height=height,
        slope=slope,
        near=x + move,
        move=bracketed(move),
        change=slope * move,
        plus=bracketed(slope * move),
    )


DRILLS = {"small-move": small_move}
