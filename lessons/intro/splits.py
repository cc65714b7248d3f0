"""The drill on choosing how to split."""

from random import Random

from coursekit.authoring.drills import Problem, choice
from coursekit.i18n import translator

_ = translator(__file__)


def _stories() -> dict[str, tuple[str, ...]]:
    return {
        "random": (
            _(
                "You have one blood test from each of {many} unrelated patients, all taken on one "
                "morning. The model will read the tests of other such patients."
            ),
            _(
                "A lab holds {many} seeds, each from a different plant of one harvest. The model "
                "will sort the rest of that harvest."
            ),
            _(
                "A survey asked {many} strangers once each, on the same day. The model will fill "
                "in an answer for others who skipped it that day."
            ),
        ),
        "group": (
            _(
                "You have {few} recordings from each of {many} speakers, all made in one week. "
                "The model must understand people that it has never heard."
            ),
            _(
                "You took {few} photographs of each of {many} moles, from different angles. The "
                "model will judge the moles of new patients."
            ),
            _(
                "One exam gave you {few} essays from each of {many} students. The model will "
                "mark the essays of other students."
            ),
        ),
        "time": (
            _(
                "You have {few} years of emails, no two from one sender. Spammers keep changing "
                "their tricks, and the filter goes live next month, for {many} users."
            ),
            _(
                "You have a row for each of a shop's last {many} days. The model will say "
                "whether tomorrow's bread will sell out."
            ),
            _(
                "You have {many} loans, each to a different person, from {few} years of a "
                "changing economy. The model will judge next year's applicants."
            ),
        ),
    }


def which_split(dice: Random) -> Problem:
    names = {
        "random": _("Rows drawn at random"),
        "group": _("Whole groups of rows"),
        "time": _("The most recent rows"),
    }
    reasons = {
        "random": _("No row gives another away, and new cases will be like these."),
        "group": _("Rows of one group resemble each other, and new cases come from new groups."),
        "time": _("Things change, and the model will have to predict later rows from earlier."),
    }
    objections = {
        "random": _("That assumes independent rows. Here it would flatter the model."),
        "group": _("That tests on new people or things, with several rows each. Not so here."),
        "time": _("That is for data that change over time. Nothing says that these do."),
    }
    best = dice.choice(list(names))
    story = dice.choice(_stories()[best])
    return choice(
        dice,
        story.format(few=dice.randint(3, 9), many=10 * dice.randint(20, 90)),
        _("What do you hold out for the test?"),
        names[best],
        [(names[other], objections[other]) for other in names if other != best],
        reasons[best],
    )
