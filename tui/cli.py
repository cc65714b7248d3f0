"""The `clasifica` command: its arguments, its language and its exit codes."""

import argparse
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any

from classroom.home import home_folder, record_path
from classroom.learner import Learner
from classroom.schema import NewerRecordError
from classroom.workshop.limits import NAMES, SEATS
from exercises.i18n import LANGUAGES, N_, _, locale_language, set_language
from exercises.sandbox.client import Sandbox
from exercises.sandbox.forks import Entrance
from tui import ascii, commands
from tui.capstone import command as own_data
from tui.wording import record_warning


def main(
    arguments: Sequence[str] | None = None, helpers: Mapping[str, Entrance] | None = None
) -> int:
    asked, wants_ascii = _early_options(arguments)
    ascii.adapt_output(wants_ascii or ascii.locale_lacks_utf8())
    set_language(asked or locale_language())
    try:
        with Sandbox(helpers) as sandbox, closing(Learner(home_folder())) as learner:
            set_language(asked or learner.language or locale_language())
            exit_code = _dispatch(_parser().parse_args(arguments), learner, sandbox, asked)
            sys.stdout.flush()
        if learner.record.trouble or learner.record.set_aside:
            print("clasifica:", record_warning(learner.record), file=sys.stderr)
        return exit_code
    except NewerRecordError:
        problem = _("{path} was saved by a newer Clasifica. Upgrade to open it.")
        print("clasifica:", problem.format(path=record_path(home_folder())), file=sys.stderr)
        return 2
    except commands.UsageError as error:
        print("clasifica:", error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python would try again, at exit, to flush what standard output has refused.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print("clasifica:", error, file=sys.stderr)
        return 2


def _dispatch(
    options: argparse.Namespace, learner: Learner, sandbox: Sandbox, asked_language: str | None
) -> int:
    if options.command == "list":
        return commands.list_course(learner, as_json=options.json)
    if options.command == "check":
        return commands.check(learner, sandbox, options.id, options.file, as_json=options.json)
    if options.command == "watch":
        return commands.watch(learner, sandbox, options.id, options.file)
    if options.command == "evaluate":
        return own_data.evaluate(learner, sandbox, options, asked_language)
    if options.command == "export":
        return commands.export(learner)
    if options.command == "import":
        return commands.import_file(learner, options.file)
    if options.command in ("serve", "board", "report", "reset", "doctor"):
        from tui.workshop.commands import run

        return run(options, learner, sandbox)
    return commands.open_course(learner, sandbox, getattr(options, "id", None), asked_language)


def _early_options(arguments: Sequence[str] | None) -> tuple[str | None, bool]:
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


def _parser() -> argparse.ArgumentParser:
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

    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--lang",
        choices=list(LANGUAGES),
        help=_("language (default: your choice, then the locale)"),
    )
    shared.add_argument("--ascii", action="store_true", help=_("draw with ASCII alone"))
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
    for subparser in (listing, checking):
        subparser.add_argument("--json", action="store_true", help=_("print JSON"))
    own_data.add_arguments(command("evaluate", own_data.description()))
    command("export", _("print all your work as JSON, to carry to another machine"))
    importing = command("import", _("add the work in an export to yours"))
    importing.add_argument("file", metavar=_("FILE"), help=_("what `export` printed"))
    _add_workshop_commands(command)
    return parser


def _add_workshop_commands(command: Callable[[str, str], argparse.ArgumentParser]) -> None:
    serve = command("serve", _("host a workshop that people join with ssh"))
    board = command("board", _("watch a workshop, and speak to it"))
    report = command("report", _("print a workshop's results as CSV"))
    reset = command("reset", _("give a learner a new password"))
    doctor = command("doctor", _("check this machine"))
    for subparser in (serve, board, report, reset):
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
    reset.add_argument("name", metavar=_("NAME"))


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if typed.isdecimal() and len(typed) < 10 and low <= int(typed) <= high:
            return int(typed)
        problem = _("use a whole number from {low} to {high}").format(low=low, high=high)
        raise argparse.ArgumentTypeError(problem)

    return read
