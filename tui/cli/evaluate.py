"""`clasifica evaluate`: a study of the user's own file, printed or opened in the app."""

import argparse
import contextlib
import json
import math
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from classroom.learner.learner import Learner
from coursekit.course.contents import OWN_DATA, available_items
from coursekit.i18n import _
from coursekit.sandbox.client import Sandbox
from tui.cli.commands import UsageError, has_terminal, open_app

if TYPE_CHECKING:  # These load numpy, which the other commands do without.
    from own_data.analysis.results import Study
    from own_data.request import Costs, Progress, Request
    from own_data.wizard.findings import Findings


_PRINTED_WIDTH = 100
_LEAST_COST, _MOST_COST = 1e-6, 1e9


def description() -> str:
    return _("evaluate scores, or fit models, on a file of your own")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, column = parser.add_argument, _("COLUMN")
    add_many = partial(add, nargs="+", action="extend", metavar=column)
    add("file", metavar=_("FILE"), help=_("a CSV file or an Excel workbook"))
    add("--label", metavar=column, default="", help=_("the column of true classes"))
    add("--score", metavar=column, help=_("the scores to evaluate (default: fit models)"))
    add_many("--features", help=_("fit on these columns alone"))
    add_many("--ignore", help=_("fit without these columns"))
    add_many("--categorical", help=_("these hold categories, even if written as numbers"))
    add_many("--numeric", help=_("these hold amounts"))
    add_many("--text", help=_("these hold free text"))
    add_many(
        "--reference",
        metavar=_("COLUMN=VALUE"),
        help=_("the category that the others are compared with"),
    )
    add_many(
        "--gap",
        metavar=_("VALUE"),
        help=_("cells that count as gaps; COLUMN=VALUE for one column alone"),
    )
    add("--group", metavar=column, help=_("keep rows with the same value on one side of the split"))
    add("--time", metavar=column, help=_("test on the latest rows"))
    add("--positive", metavar=_("CLASS"), help=_("the positive class, where it is not evident"))
    add("--percent", action="store_true", default=None, help=_("the scores are out of 100"))
    add("--cost-fp", metavar="N", default="1", help=_("what a false alarm costs (default: 1)"))
    add("--cost-fn", metavar="N", default="1", help=_("what a miss costs (default: 1)"))
    add(
        "--decimal",
        metavar=_("MARK"),
        choices=[".", ","],
        help=_("the decimal mark in 1,234 or 1.234"),
    )
    add(
        "--save",
        metavar=_("FOLDER"),
        type=Path,
        help=_("write the report, the predictions and a script that repeats it"),
    )
    add("--json", action="store_true", help=_("print JSON"))


def evaluate(
    learner: Learner, sandbox: Sandbox, options: argparse.Namespace, asked_language: str | None
) -> int:
    from own_data.reading.problem import DataError
    from own_data.reading.source import check_size
    from own_data.request import Costs

    costs = Costs(_cost("--cost-fp", options.cost_fp), _cost("--cost-fn", options.cost_fn))
    opens_app = has_terminal() and not options.json and not options.save
    path, request = Path(os.path.abspath(options.file)), _request(options, opens_app)
    try:
        check_size(path)
        findings = _investigate(path, request, costs, options.save)
    except DataError as error:
        raise UsageError(f"{error} {error.option}".strip()) from error
    if opens_app:
        from tui.screens.own_data.screen import OwnDataScreen

        report = partial(OwnDataScreen, available_items()[OWN_DATA], findings, costs)
        return open_app(learner, sandbox, report, asked_language)
    print((_as_json if options.json else _as_text)(_study(findings), costs))
    if options.save:
        print(_("Saved in {folder}.").format(folder=options.save), file=sys.stderr)
    return 0


def _investigate(path: Path, request: "Request", costs: "Costs", folder: Path | None) -> "Findings":
    from own_data.reading.problem import DataError, Unclear
    from own_data.saving.folder import check_folder, save
    from own_data.wizard.findings import investigate

    if folder:
        check_folder(folder)
    with _progress_line() as progress:
        findings = investigate(path, request, progress)
        result = findings.result
        # The app can ask what the data leaves open, but a wrong --positive is the user's to mend.
        is_question = isinstance(result, Unclear) and getattr(request, result.field) is None
        if isinstance(result, DataError) and not (request.can_ask and is_question):
            raise result
        if folder:
            study = _study(findings)
            save(study, costs, _as_text(study, costs), folder, progress)
    return findings


def _study(findings: "Findings") -> "Study":
    from own_data.analysis.results import Study
    from own_data.reading.problem import listed

    if not isinstance(findings.result, Study):
        names = listed((column.name for column in findings.table.columns), 12)
        raise UsageError(_("name the true classes with --label: {names}.").format(names=names))
    return findings.result


def _request(options: argparse.Namespace, can_ask: bool) -> "Request":
    from own_data.request import Request

    for name in ("features", "ignore", "numeric", "text", "reference", "time"):
        if options.score is not None and getattr(options, name):
            raise UsageError(_("--{name} is for fitting, so not with --score.").format(name=name))
    if options.score is None and options.percent:
        raise UsageError(_("--percent is for scores, so it needs --score."))
    return Request(
        options.label,
        options.score,
        options.positive,
        features=options.features and tuple(options.features),
        ignore=tuple(options.ignore or ()),
        decimal=options.decimal,
        percent=options.percent,
        can_ask=can_ask,
        categorical=tuple(options.categorical or ()),
        numeric=tuple(options.numeric or ()),
        text=tuple(options.text or ()),
        gaps=tuple(options.gap or ()),
        references=tuple(options.reference or ()),
        group=options.group,
        time=options.time,
    )


def _cost(option: str, typed: str) -> float:
    from own_data.reading.spelling import written_number

    number = written_number(typed)
    cost = min(number.values.values()) if number and number.is_clear else math.nan
    if not _LEAST_COST <= cost <= _MOST_COST:
        problem = _("{option} needs a plain number from {least:g} to {most:g}, not “{typed}”.")
        raise UsageError(
            problem.format(option=option, least=_LEAST_COST, most=_MOST_COST, typed=typed)
        )
    return cost


@contextlib.contextmanager
def _progress_line() -> Iterator["Progress"]:
    """On a terminal only, and wiped at the end. ctrl+c cancels."""
    is_seen = os.isatty(2) and os.environ.get("TERM") != "dumb"

    def write(text: str) -> None:
        if is_seen:
            print("\r\x1b[K" + text, end="", file=sys.stderr, flush=True)

    try:
        yield lambda task, share: write(f"{task}… {share:.0%}  " + _("(ctrl+c cancels)"))
    finally:
        write("")


def _as_json(study: "Study", costs: "Costs") -> str:
    from own_data.report.summary import summary

    return json.dumps(summary(study, costs), indent=2, allow_nan=False)


def _as_text(study: "Study", costs: "Costs") -> str:
    from own_data.report.sections import report
    from tui.render.report_text import report_lines

    lines = report_lines(report(study, costs), _PRINTED_WIDTH)
    return "\n".join("".join(text for text, _ink in line).rstrip() for line, _is_title in lines)
