"""Judges predictions that the table already has: scores, or predicted classes."""

import re
from collections.abc import Callable

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts, Floats
from own_data.analysis.labels import MOST_CLASSES, choose_target, read_labels, without_gaps
from own_data.analysis.models import Source
from own_data.analysis.outcomes import ManyClasses, Outcome, TwoClasses
from own_data.analysis.results import Study
from own_data.columns.choices import Choice, choices
from own_data.columns.doubts import DoubtKind, about_categories, about_numbers
from own_data.columns.typed import settle_column
from own_data.reading.categories import Categories, read_categories
from own_data.reading.numbers import Notation, read_numbers
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.spelling import is_number
from own_data.reading.table import Column, Table
from own_data.request import Request

_PERCENT_HEADING = re.compile(r"%|percent(?!il)|porcent|por ciento|(?<![a-z])pct(?![a-z])", re.I)


def judge_scores(table: Table, request: Request, score: str, on_step: Callable[[], None]) -> Study:
    label, column, chosen = (
        table.column(request.label),
        table.column(score),
        choices(table, request),
    )
    if column is label:
        problem = _("“{column}” cannot be both the label and the score.")
        raise DataError(problem.format(column=shown(label.name)))
    labels = read_labels(label, request.positive, chosen[label])
    doubts = list(about_categories(label.name, labels))
    values = classes = _predicted_classes(column, labels, chosen[column], request.positive)
    if values is None:
        notation = Notation(request.decimal, chosen[column].gaps, percent_as_share=True)
        values = read_numbers(table, column, notation, on_step)
    needed, groups = {column.name: values}, None
    if request.group is not None:
        group = table.column(request.group)
        groups = needed[group.name] = settle_column(table, group, chosen[group], on_step).values
    rows, gaps = without_gaps(label, labels, needed)
    target = choose_target(label, labels, rows, request, is_ranked=classes is None)
    values, is_percent = values[rows], False
    own_groups = None if groups is None else groups[rows].astype(np.int64)
    outcome: Outcome
    if classes is None:
        is_percent = _is_percent(column, values, rows, request.percent)
        outcome = TwoClasses(target.y, values / 100 if is_percent else values, own_groups)
        if not outcome.are_probabilities and np.ptp(values):
            found = about_numbers(column.name, np.sort(values))
            doubts += [doubt for doubt in found if doubt.kind is DoubtKind.GAP_CODE]
    elif target.has_positive:
        is_flagged = values == labels.names.index(target.names[1])
        outcome = TwoClasses(target.y, is_flagged.astype(np.float64), own_groups)
    else:
        is_named = values[:, None] == [labels.names.index(name) for name in target.names]
        if not is_named.any(axis=1).all():
            raise _not_a_class(column, rows[is_named.any(axis=1).argmin()], target.names)
        outcome = ManyClasses(target.y, is_named, own_groups)
    outcomes = {Source.SCORE: outcome}
    return Study(table, label.name, rows, gaps, target, outcomes, doubts, column.name, is_percent)


def _predicted_classes(
    column: Column, labels: Categories, choice: Choice, positive: str | None
) -> Floats | None:
    """The label's code for each cell, or None if the column holds scores."""
    sample = column.sampled_numbers
    if len(sample) > 2 * MOST_CLASSES or all(labels.find(cell) is None for cell in sample):
        return None
    if not (found := read_categories(column, positive, choice.gaps)):
        return None
    codes = [labels.find(name) for name in found.names]
    if None not in codes:
        return np.array([*codes, np.nan], np.float64)[found.codes]
    if not any(map(is_number, found.keys)):
        raise _not_a_class(column, int(np.argmax(found.codes == codes.index(None))), labels.names)
    return None


def _not_a_class(column: Column, row: int, names: list[str]) -> DataError:
    problem = _("{place} is neither a number nor one of the classes: {names}.")
    return DataError(problem.format(place=column.place(row), names=listed(names)))


def _is_percent(column: Column, scores: Floats, rows: Counts, is_said: bool | None) -> bool:
    """Whether the scores have yet to be divided by 100."""
    outside = (scores < 0) | (scores > 100)
    if is_said is None:
        is_named = _PERCENT_HEADING.search(column.heading)
        is_said = bool(is_named and scores.max() > 1 and not outside.any())
    if is_said and outside.any():
        problem = _("{place} is not a percentage from 0 to 100.")
        raise DataError(problem.format(place=column.place(rows[outside.argmax()])))
    return is_said and not any("%" in cell for cell in column.cells)
