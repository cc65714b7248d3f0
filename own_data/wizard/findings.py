"""The slow work: reading a table, settling its columns and studying it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from coursekit.i18n import _
from own_data.analysis.results import Study
from own_data.analysis.run import run_study
from own_data.columns.choices import in_own_names
from own_data.columns.typed import TypedTable, settle
from own_data.reading.problem import DataError
from own_data.reading.table import Table, read_table
from own_data.request import Progress, Request


class Findings(NamedTuple):
    """A table, and what came of studying it. The result is None until a label is chosen."""

    path: Path | None
    table: Table
    request: Request
    result: Study | DataError | None
    typed: TypedTable | None = None
    """The columns, as far as they have been settled."""


def investigate(path: Path | None, request: Request | None, progress: Progress) -> Findings:
    """Reads a file, or the bundled data for None. Raises DataError if it is not a table."""
    reading = partial(progress, _("Reading the file"), 0)
    reading()
    if path is None:
        from own_data.analysis.bundled import bundled  # It loads the lessons' charts too.

        return studied(Findings(None, *bundled(), None), progress)
    table = read_table(path, request.label if request else "", reading)
    findings = Findings(path, table, request or Request(""), None)
    if findings.request.label:
        return studied(findings, progress)
    for position, column in enumerate(table.columns):
        progress(_("Reading the file"), 0.5 + 0.5 * position / len(table.columns))
        column.sampled_words  # noqa: B018  Cached here, so that no question has to wait for it.
    return findings


def studied(findings: Findings, progress: Progress) -> Findings:
    table, request = findings.table, findings.request
    try:
        if request.score is None:
            findings = findings._replace(typed=settle(table, request, progress, findings.typed))
        study = run_study(table, request, progress, findings.typed)
    except DataError as error:
        return findings._replace(result=error)
    request = replace(request, label=study.label, score=study.score)  # As the file spells them.
    return findings._replace(request=request, result=study)


def settled(findings: Findings, progress: Progress) -> Findings:
    """Unticked columns are read too, so that they can be described, and ticked at once."""
    request = in_own_names(findings.table, findings.request)
    typed = settle(findings.table, replace(request, ignore=()), progress, findings.typed)
    return findings._replace(request=request, result=None, typed=typed)
