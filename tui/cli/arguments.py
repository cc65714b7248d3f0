"""What can be typed after `clasifica`, with its help in the present language."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any

from classroom.workshop.limits import NAMES, SEATS
from coursekit.i18n import LANGUAGES, N_, _
from tui.cli import evaluate as own_data

# argparse passes its own words through gettext too, so our catalogue can translate them.
vars(argparse)["_"] = _
N_("usage: ")
N_("options")
N_("positional arguments")
N_("show this help message and exit")
N_("%(prog)s: error: %(message)s\n")
N_("argument %(argument_name)s: %(message)s")
N_("the following arguments are required: %s")
N_("unrecognized arguments: %s")
N_("expected one argument")
N_("invalid choice: %(value)r (choose from %(choices)s)")
N_("expected at least one argument")
N_("ignored explicit argument %r")
N_("ambiguous option: %(option)s could match %(matches)s")


def early_options(arguments: Sequence[str] | None) -> tuple[str | None, bool]:
    """Read ahead of the other arguments, so that help and errors obey them too."""
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    early.add_argument("--ascii", action="store_true")
    options = early.parse_known_args(arguments)[0]
    return options.lang if options.lang in LANGUAGES else None, options.ascii


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: Any, **also: Any) -> None:
        from importlib.metadata import version  # Slow to import, so only when asked.

        print("clasifica", version("clasifica"))
        parser.exit()


def make_parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--lang",
        choices=list(LANGUAGES),
        help=_("language (default: your choice, then the locale)"),
    )
    shared.add_argument("--ascii", action="store_true", help=_("draw with ASCII alone"))
    shared.add_argument(
        "--course",
        metavar=_("PATH"),
        default=argparse.SUPPRESS,  # Or a command's default would undo one given before it.
        help=_("an instructor's course: its folder or zip, or built-in (default: the last one)"),
    )
    parser = argparse.ArgumentParser(
        prog="clasifica",
        parents=[shared],
        description=_(
            "Learn probabilistic classification in your terminal. With no command, opens the "
            "course where you left it."
        ),
        epilog=_("Exit codes: 0 success, 1 a check did not pass, 2 wrong use or bad input."),
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help=_("show the version"))
    subparsers = parser.add_subparsers(dest="command", title=_("commands"), metavar=_("COMMAND"))

    def command(name: str, text: str) -> argparse.ArgumentParser:
        return subparsers.add_parser(name, parents=[shared], help=text, description=text)

    id_help = _("an ID from `clasifica list`")
    opening = command("open", _("open a lesson, lab or exercise"))
    opening.add_argument("id", metavar="ID", help=id_help)
    listing = command("list", _("show the contents and your progress"))
    checking = command("check", _("grade your answer to an exercise"))
    checking.add_argument("id", metavar="ID", help=id_help)
    watching = command("watch", _("grade your answers each time you save one"))
    watching.add_argument("id", metavar="ID", nargs="?", help=_("one exercise (default: all)"))
    for subparser in (checking, watching):
        file_help = _("a Python file (default: your saved answer)")
        subparser.add_argument("file", metavar=_("FILE"), nargs="?", help=file_help)
    form_of_check = checking.add_mutually_exclusive_group()
    for options in (listing, form_of_check):
        options.add_argument("--json", action="store_true", help=_("print JSON"))
    trace_help = _("first print each step of the failing case, with its variables")
    form_of_check.add_argument("--trace", action="store_true", help=trace_help)
    _add_print_arguments(command("print", _("the course on paper, or for a screen reader")))
    own_data.add_arguments(command("evaluate", own_data.description()))
    exporting = command("export", _("print all your work as JSON, to carry to another machine"))
    exporting.add_argument("--name", help=_("sign this export, and later ones, with your name"))
    importing = command("import", _("add the work in an export to yours"))
    importing.add_argument("file", metavar=_("FILE"), help=_("what `export` printed"))
    _add_workshop_commands(command)
    new = command("new", _("write a small course of your own, to edit"))
    new.add_argument("path", metavar=_("PATH"), help=_("a new folder"))
    validate = command("validate", _("check a course"))
    validate.add_argument("path", metavar=_("PATH"), help=_("its folder or zip"))
    return parser


def _add_print_arguments(printing: argparse.ArgumentParser) -> None:
    printing.add_argument("id", metavar="ID", help=_("an ID from `clasifica list`, or all"))
    default = _("default: %(default)s")
    printing.add_argument("--format", choices=["text", "html"], default="text", help=default)
    printing.add_argument("--answers", action="store_true", help=_("with answers and solutions"))
    printing.add_argument(
        "--set",
        dest="settings",
        metavar=_("NAME=VALUE"),
        action="append",
        default=[],
        help=_("move a control of the lab or the lesson; repeat it for more"),
    )


def _add_workshop_commands(command: Callable[[str, str], argparse.ArgumentParser]) -> None:
    serve = command("serve", _("host a workshop that people join with ssh"))
    board = command("board", _("watch a workshop, and speak to it"))
    report = command("report", _("print a workshop's results as CSV"))
    reset = command("reset", _("give a learner a new password"))
    rename = command("rename", _("give a learner another name"))
    merge = command("merge", _("join the work that one person did under two names"))
    _add_grade_arguments(command("grade", _("rerun a class's answers, and print marks as CSV")))
    doctor = command("doctor", _("check this machine"))
    for subparser in (serve, board, report, reset, rename, merge):
        subparser.add_argument(
            "room", metavar=_("ROOM"), help=_("the folder that holds the workshop")
        )
    listen_help = _("0.0.0.0 lets other machines in (default: this machine only)")
    serve.add_argument("--listen", metavar="ADDR", default="127.0.0.1", help=listen_help)
    default = _("default: %(default)s")
    serve.add_argument("--port", metavar="N", type=_between(0, 65535), default=2222, help=default)
    serve.add_argument("--code", help=_("the room code (default: the last one, or a random one)"))
    for subparser, seats in ((serve, SEATS), (doctor, 30)):
        subparser.add_argument(
            "--seats", metavar="N", type=_between(1, NAMES), default=seats, help=default
        )
    detail_help = _("a row for each learner's every question and exercise")
    report.add_argument("--detail", action="store_true", help=detail_help)
    for subparser in (reset, rename, merge):
        subparser.add_argument("name", metavar=_("NAME"))
    rename.add_argument("new", metavar=_("NEW"))
    merge.add_argument("into", metavar=_("INTO"), help=_("the name and password that stay"))


def _add_grade_arguments(grade: argparse.ArgumentParser) -> None:
    grade.add_argument("folder", metavar=_("FOLDER"), help=_("a folder of exports, or a room"))
    items_help = _("what to mark (default: every exercise outside the primers)")
    grade.add_argument("--items", metavar="ID", nargs="+", action="extend", help=items_help)
    roster_help = _("the class list, as Moodle, Canvas or your school saves it")
    grade.add_argument("--roster", metavar="CSV", help=roster_help)
    feedback_help = _("write each learner's feedback in this folder, in their language")
    grade.add_argument("--feedback", metavar="DIR", help=feedback_help)


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if typed.isdecimal() and len(typed) < 10 and low <= int(typed) <= high:
            return int(typed)
        problem = _("use a whole number from {low} to {high}").format(low=low, high=high)
        raise argparse.ArgumentTypeError(problem)

    return read
