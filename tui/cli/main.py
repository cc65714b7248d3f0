"""The `clasifica` command: its language, what it runs, and its exit codes."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import closing

from classroom.courses.library import Library
from classroom.learner.home import home_folder, record_path
from classroom.learner.learner import Learner
from classroom.learner.schema import NewerRecordError
from coursekit.course.manifest import uses_own_course
from coursekit.course.source import CourseError
from coursekit.i18n import _, locale_language, set_language
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.helper import Helper
from tui.cli import commands, courses
from tui.cli import evaluate as own_data
from tui.cli.arguments import early_options, make_parser
from tui.render import ascii
from tui.render.wording import failure_notice, record_warning


def main(
    arguments: Sequence[str] | None = None, helpers: Mapping[str, Helper] | None = None
) -> int:
    asked, wants_ascii = early_options(arguments)
    ascii.adapt_output(wants_ascii or ascii.locale_lacks_utf8())
    set_language(asked or locale_language())
    try:
        with Sandbox(helpers) as sandbox, closing(Learner(home_folder())) as learner:
            set_language(asked or learner.language or locale_language())
            exit_code = _dispatch(make_parser().parse_args(arguments), learner, sandbox, asked)
            sys.stdout.flush()
        if learner.record.trouble or learner.record.set_aside:
            print("clasifica:", record_warning(learner.record), file=sys.stderr)
        return exit_code
    except NewerRecordError:
        problem = _("{path} was saved by a newer Clasifica. Upgrade to open it.")
        print("clasifica:", problem.format(path=record_path(home_folder())), file=sys.stderr)
        return 2
    except (commands.UsageError, CourseError) as error:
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
    except Exception as error:
        if not uses_own_course():
            raise
        print("clasifica:", failure_notice(error, home_folder()), file=sys.stderr)
        return 2


def _dispatch(
    options: argparse.Namespace, learner: Learner, sandbox: Sandbox, asked_language: str | None
) -> int:
    library, named = Library(learner.home), getattr(options, "course", None)
    if options.command == "new":
        return courses.new(library, options.path)
    if options.command == "validate":
        return courses.validate(library, sandbox, options.path)
    if options.command == "grade":
        from tui.cli.grade import grade

        return grade(options, learner)
    if options.command in ("serve", "board", "report", "reset", "rename", "merge", "doctor"):
        from tui.cli.workshop import run

        return run(options, learner, sandbox, asked_language)
    trouble = courses.choose_course(library, named)
    if options.command == "list":
        return commands.list_course(learner, as_json=options.json)
    if options.command in ("check", "watch"):
        from tui.cli import checking

        if options.command == "watch":
            return checking.watch(learner, sandbox, options.id, options.file)
        return checking.check(
            learner, sandbox, options.id, options.file, as_json=options.json, traces=options.trace
        )
    if options.command == "print":
        from tui.cli.printing import print_items

        as_html = options.format == "html"
        return print_items(
            options.id, as_html=as_html, answers=options.answers, settings=options.settings
        )
    if options.command == "evaluate":
        return own_data.evaluate(learner, sandbox, options, asked_language)
    if options.command in ("export", "import"):
        from tui.cli import transfer

        if options.command == "export":
            return transfer.export(learner, options.name)
        return transfer.import_file(learner, options.file)
    item_id = getattr(options, "id", None)
    return commands.open_course(learner, sandbox, item_id, asked_language, trouble)
