from random import Random

from coursekit.authoring.drills import Problem, number, table
from coursekit.i18n import translator

_ = translator(__file__)


def conditional(dice: Random) -> Problem | None:
    both, only_rain, only_late, neither = dice.sample(range(2, 31), 4)
    late = both + only_late
    return number(
        _("Someone noted the weather each day, and whether the bus was late.")
        + table(
            [_("days"), _("late"), _("on time")],
            [_("rain"), both, only_rain],
            [_("dry"), only_late, neither],
        ),
        _("What is P(rain∣late)? A fraction will do."),
        both / late,
        [
            (both / (both + only_rain), _("That is P(late∣rain). Divide by what follows the bar.")),
            (
                both / (late + only_rain + neither),
                _("That is out of all the days. Only the late ones are still possible."),
            ),
        ],
        _(
            "The late days are {both} + {only_late} = {late}.\n"
            "Take the share of them with rain: {both} / {late} = {answer}."
        ),
        both=both,
        only_late=only_late,
        late=late,
    )


DRILLS = {"conditional": conditional}
