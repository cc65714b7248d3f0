from random import Random

from coursekit.authoring.drills import Problem, bracketed, number
from coursekit.i18n import translator

_ = translator(__file__)


def rules(dice: Random) -> Problem | None:
    log_a, log_b, log_c = (-value for value in dice.sample(range(2, 10), 3))
    return number(
        _("Three numbers have the logs log a = {a}, log b = {b} and log c = {c}."),
        _("What is log(a × b / c)?"),
        log_a + log_b - log_c,
        [
            (log_a * log_b / log_c, _("When numbers multiply, their logs add.")),
            (log_a + log_b + log_c, _("Dividing by c subtracts its log.")),
        ],
        _(
            "A product adds the logs, and a division subtracts one.\n"
            "So it is {a} + {plus} − {minus} = {answer}."
        ),
        a=log_a,
        b=log_b,
        c=log_c,
        plus=bracketed(log_b),
        minus=bracketed(log_c),
    )


DRILLS = {"log-rules": rules}
