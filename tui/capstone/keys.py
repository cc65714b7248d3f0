"""The keys that work at each stage of the capstone."""

from classroom.capstone.journey import Journey
from classroom.capstone.questions import FeatureQuestion
from classroom.study.labs import labs_for
from exercises.i18n import translator
from tui.widgets.key_bar import Key

_ = translator(__file__)


def key_bar(journey: Journey, leave: Key) -> list[Key]:
    help_key = Key("?", _("help"), "f8")
    if journey.job:
        return [Key("esc", _("cancel"), "escape"), help_key]
    if journey.study:
        labs = enumerate(labs_for(journey.study, journey.costs), start=1)
        keys = [Key(str(number), lab.name(), str(number)) for number, lab in labs]
        keys += [Key("↑↓", _("scroll"), "pagedown")]
        return [*keys, leave, help_key]
    keys = [Key("↑↓", _("move"), "down"), Key("enter", _("choose"), "enter")]
    if isinstance(journey.question, FeatureQuestion):
        keys = [
            Key(_("space"), _("tick"), "space"),
            Key("^a", _("all or none"), "ctrl+a"),
            Key("enter", _("fit"), "enter"),
        ]
    back = Key("esc", _("back"), "escape") if len(journey.questions) > 1 else leave
    return [*keys, back, help_key._replace(shown="f8") if journey.question.can_type else help_key]


def report_keys() -> str:
    return _("A number opens a lab. Change: c columns, p positive class, f file.")


def help_rows() -> list[tuple[str, str]]:
    return [
        ("↑ ↓  pgup pgdn", _("Move through a list, or scroll the report.")),
        ("enter", _("Choose. Where there is a box, typing narrows the list.")),
        (_("space") + "  ctrl+a", _("Tick a feature, or all that are listed.")),
        ("1 2 3 4", _("From the report, open a lab on your data.")),
        ("c", _("From the report, choose other columns.")),
        ("p", _("From the report, choose another positive class.")),
        ("%", _("From the report, read scores of 0 to 100 as percentages, or not.")),
        ("f", _("From the report, choose another file.")),
        ("esc", _("Cancel the work, go back a question, or leave for the course map.")),
    ]
