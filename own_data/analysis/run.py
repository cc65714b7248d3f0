"""From a table and a request to a study."""

from functools import partial

from coursekit.i18n import _
from own_data.analysis.fitting import fit_models
from own_data.analysis.results import Study
from own_data.analysis.scores import judge_scores
from own_data.columns.typed import TypedTable, settle
from own_data.reading.table import Table
from own_data.request import Progress, Request


def run_study(
    table: Table, request: Request, progress: Progress, typed: TypedTable | None = None
) -> Study:
    """`typed` is the table as an earlier request settled it, if there was one."""
    reading = partial(progress, _("Reading the columns"), 0.1)
    reading()
    if request.score is None:
        study = fit_models(table, settle(table, request, progress, typed), request, progress)
    else:
        study = judge_scores(table, request, request.score, reading)
    for outcome in study.outcomes.values():
        progress(_("Working out the metrics"), 0.9)
        outcome.figures  # noqa: B018  Cached here, so that no screen has to wait for them.
    study.worst_mistakes  # noqa: B018
    return study
