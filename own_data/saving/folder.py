"""Writes a study into a folder. Nothing that is already there is replaced."""

import csv
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coursekit.i18n import _
from coursekit.text import reason
from own_data.analysis.models import Source
from own_data.analysis.outcomes import TwoClasses
from own_data.analysis.results import Study
from own_data.reading.problem import DataError, shown
from own_data.request import Costs, Progress
from own_data.saving.script import TABLE_FILE, script
from own_data.saving.writing import as_text, own_heading

REPORT_FILE, PREDICTIONS_FILE, SCRIPT_FILE = "report.txt", "predictions.csv", "reproduce.py"
_CELLS_A_STEP = 200_000


class _Column(NamedTuple):
    heading: str
    values: NDArray[Any]
    levels: Sequence[str] = ()
    """With these, the values are positions among them."""


def check_folder(folder: Path) -> None:
    for name in (REPORT_FILE, PREDICTIONS_FILE, TABLE_FILE, SCRIPT_FILE):
        if os.path.lexists(folder / name):
            problem = _("{folder} already has a {file}. Save into another folder, or remove it.")
            raise DataError(problem.format(folder=shown(str(folder), 200), file=name))


def save(study: Study, costs: Costs, report: str, folder: Path, progress: Progress) -> None:
    """A file gets its name only when all are whole, so a kill leaves no table cut short."""
    on_step = partial(progress, _("Saving"), 0.95)
    contents: dict[str, str | list[_Column]] = {
        REPORT_FILE: report + "\n",
        SCRIPT_FILE: script(study, costs),
        PREDICTIONS_FILE: list(_predictions(study)),
        TABLE_FILE: list(_table(study)),
    }
    scratch = {name: folder / f".{name}.saving" for name in contents}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as leftovers:
            for name, content in contents.items():
                leftovers.callback(scratch[name].unlink, missing_ok=True)
                _write(scratch[name], content, on_step)
            check_folder(folder)
            for name, path in scratch.items():
                path.rename(folder / name)
    except OSError as error:
        problem = _("Cannot save in {folder}: {cause}.")
        raise DataError(
            problem.format(folder=shown(str(folder), 200), cause=reason(error))
        ) from error


def _write(path: Path, content: str | list[_Column], on_step: Callable[[], None]) -> None:
    # Excel takes a CSV file for UTF-8 only if it begins with a byte-order mark.
    encoding = "utf-8" if isinstance(content, str) else "utf-8-sig"
    path.unlink(missing_ok=True)
    with path.open("x", encoding=encoding, errors="replace", newline="") as file:
        if isinstance(content, str):
            file.write(content)
        else:
            csv.writer(file).writerows(_rows(content, on_step))


def _predictions(study: Study) -> Iterator[_Column]:
    names = study.target.names
    yield _Column("line", study.table.lines[study.judged_rows])
    yield _Column("true", next(iter(study.outcomes.values())).y, names)
    for source, outcome in study.contenders.items():
        if isinstance(outcome, TwoClasses):
            yield _Column(source, outcome.scores)
        elif not outcome.are_decisions:
            for name, probabilities in zip(names, outcome.probabilities.T, strict=True):
                yield _Column(f"{source} {name}", probabilities)
        yield _Column(f"{source}_predicted", outcome.predicted, names)


def _table(study: Study) -> Iterator[_Column]:
    """The rows and columns in use, as they were read. Gaps are left empty."""
    heading = partial(own_heading, study)
    yield _Column(heading("line"), study.table.lines[study.rows])
    yield _Column(study.label, study.target.y, study.target.names)
    if fit := study.fit:
        for feature in fit.design.features:
            yield _Column(feature.name, feature.values[study.rows], feature.levels)
        is_test = np.zeros(len(study.rows), np.int64)
        is_test[fit.test] = 1
        yield _Column(heading("test"), is_test)
        if fit.folds:
            yield _Column(heading("fold"), fit.splitter.folds)
        if fit.threshold_folds:
            inner = np.full(len(study.rows), np.nan)
            inner[fit.train] = fit.splitter.within(fit.train).folds
            yield _Column(heading("threshold_fold"), inner)
    elif isinstance(outcome := study.outcomes[Source.SCORE], TwoClasses):
        yield _Column(study.score or "", outcome.scores)
    else:
        yield _Column(study.score or "", outcome.predicted, study.target.names)
    if (groups := study.groups) is not None:
        yield _Column(heading("group"), groups)


def _rows(columns: list[_Column], on_step: Callable[[], None]) -> Iterator[Sequence[object]]:
    yield [as_text(column.heading) for column in columns]
    texts = [np.array([*map(as_text, column.levels), ""], object) for column in columns]
    step = 1 + _CELLS_A_STEP // len(columns)
    for start in range(0, len(columns[0].values), step):
        on_step()
        cells = []
        for (_heading, values, levels), words in zip(columns, texts, strict=True):
            block = values[start : start + step]
            if levels:
                cells.append(words[np.nan_to_num(block, nan=len(levels)).astype(np.int64)])
            else:
                cells.append(np.where(np.isnan(block), "", block.astype(object)))
        yield from zip(*cells, strict=True)
