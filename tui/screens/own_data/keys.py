"""The keys that work at each stage of the capstone."""

from coursekit.i18n import _
from own_data.labs.offers import labs_for
from own_data.wizard.steps import FeatureStep
from own_data.wizard.wizard import Wizard
from tui.widgets.key_bar import Key


def key_bar(wizard: Wizard, leave: Key) -> list[Key]:
    help_key = Key("?", _("help"), "f8")
    if wizard.job:
        return [Key("esc", _("cancel"), "escape"), help_key]
    if wizard.study:
        labs = enumerate(labs_for(wizard.study, wizard.costs), start=1)
        keys = [Key(str(number), lab.name(), str(number)) for number, lab in labs]
        keys += [Key("↑↓", _("scroll"), "pagedown")]
        return [*keys, leave, help_key]
    keys = [Key("↑↓", _("move"), "down"), Key("enter", _("choose"), "enter")]
    if isinstance(wizard.question, FeatureStep):
        keys = [
            Key(_("space"), _("tick"), "space"),
            Key("^a", _("all or none"), "ctrl+a"),
            Key("enter", _("fit"), "enter"),
        ]
    back = Key("esc", _("back"), "escape") if len(wizard.questions) > 1 else leave
    return [*keys, back, help_key._replace(shown="f8") if wizard.question.can_type else help_key]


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
