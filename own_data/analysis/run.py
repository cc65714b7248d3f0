"""From a table and a request to a study."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts, Floats
from engine.fitting.mixed_bayes import UNSEEN
from engine.fitting.splits import stratified_split
from own_data.analysis.columns import Feature, Unfit, choose_features, reasons
from own_data.analysis.design import Design, make_design
from own_data.analysis.effects import find_effects
from own_data.analysis.labels import check_classes, choose_target, read_labels
from own_data.analysis.models import FOLDS, SEED, Models, cross_validate
from own_data.analysis.request import Progress, Request
from own_data.analysis.results import Fit, ManyClasses, Omitted, Outcome, Source, Study, TwoClasses
from own_data.reading.categories import GAP, Categories
from own_data.reading.numbers import Notation, read_numbers
from own_data.reading.problem import DataError, listed, shown
from own_data.reading.table import Column, Table

TEST_SHARE = 0.3
FEWEST_IN_A_CLASS = 4
MOST_TERMS = 1000
MOST_WORK = 50_000_000
"""Rows × terms × (classes - 1)."""
_PERCENT_HEADING = re.compile(r"%|percent(?!il)|porcent|por ciento|(?<![a-z])pct(?![a-z])", re.I)


def run_study(table: Table, request: Request, progress: Progress) -> Study:
    reading = partial(progress, _("Reading the columns"), 0.1)
    reading()
    label = table.column(request.label)
    if request.score is None:
        study = _fit_models(table, label, request, progress)
    else:
        study = _judge_scores(table, label, table.column(request.score), request, reading)
    progress(_("Working out the metrics"), 0.9)
    for outcome in study.outcomes.values():
        outcome.metrics  # noqa: B018  Cached here, so that no screen has to wait for them.
    return study


def _judge_scores(
    table: Table, label: Column, column: Column, request: Request, on_step: Callable[[], None]
) -> Study:
    if column is label:
        problem = _("“{column}” cannot be both the label and the score.")
        raise DataError(problem.format(column=shown(label.name)))
    labels = read_labels(label, request.positive)
    values = read_numbers(table, column, Notation(request.decimal, percent_as_share=True), on_step)
    rows, gaps = _complete_rows(label, labels, [Feature(column.name, values)])
    target, scores = choose_target(label, labels, rows, request), values[rows]
    is_percent = _is_percent(column, scores, rows, request.percent)
    outcome = TwoClasses(target.y, scores / 100 if is_percent else scores)
    return Study(table, label.name, gaps, target, {Source.SCORE: outcome}, column.name, is_percent)


def _is_percent(column: Column, scores: Floats, rows: Counts, is_said: bool | None) -> bool:
    """Whether the scores have yet to be divided by 100."""
    outside = (scores < 0) | (scores > 100)
    if is_said is None:
        is_named = _PERCENT_HEADING.search(column.heading)
        is_said = bool(is_named and scores.max() > 1 and not outside.any())
    if is_said and outside.any():
        problem = _("{place} is not a percentage from 0 to 100.")
        raise DataError(problem.format(place=column.place(rows[outside.argmax()])))
    return is_said and not any("%" in cell for cell in column.sample)


def _fit_models(table: Table, label: Column, request: Request, progress: Progress) -> Study:
    labels = read_labels(label, request.positive)
    features, left_out = choose_features(table, request, progress)
    rows, gaps = _complete_rows(label, labels, features)
    rare = Omitted(rows[:0], {})
    if request.positive is None:  # With one, rare classes join the rest.
        rows, rare = _without_rare_classes(label, labels, rows)
    target = choose_target(label, labels, rows, request)
    y, sizes = target.y, np.bincount(target.y)
    if sizes.min() < FEWEST_IN_A_CLASS:
        raise _too_few(label, {target.names[sizes.argmin()]: int(sizes.min())})
    # Two classes are split as they are written, so the choice of positive moves no row.
    written = np.unique(labels.codes[rows], return_inverse=True)[1]
    train, test = stratified_split(y if target.is_one_against_rest else written, TEST_SHARE, SEED)
    features = [feature._replace(values=feature.values[rows]) for feature in features]
    design, unfit = make_design(features, written, train)
    left_out |= unfit
    _check_size(design, left_out, len(rows), len(sizes))

    models = Models(design, y, train, lambda: progress(_("Fitting the models"), 0.3))
    reference = 0 if target.has_positive else int(np.bincount(y[train]).argmax())
    estimating = partial(progress, _("Estimating odds ratios"), 0.45)
    effects = find_effects(
        models.X, y[train], reference, design.terms, models.scaler.scales_, models.beta, estimating
    )
    predictions = models.probabilities(test).items()
    outcomes: dict[Source, Outcome]
    if target.has_positive:
        task = _("Choosing thresholds")
        validation = cross_validate(
            design, y, train, lambda n: progress(task, 0.6 + 0.3 * n / FOLDS)
        )
        outcomes = {s: TwoClasses(y[test], p[:, 1], validation.get(s)) for s, p in predictions}
    else:
        outcomes = {source: ManyClasses(y[test], p) for source, p in predictions}
    unseen = {f.name: n for f in design.categorical if (n := int((f.values == UNSEEN).sum()))}
    lines = table.lines[rows]
    fit = Fit(design, left_out, rare, lines[train], lines[test], unseen, effects)
    return Study(table, label.name, gaps, target, outcomes, fit=fit)


def _complete_rows(
    label: Column, labels: Categories, features: list[Feature]
) -> tuple[Counts, Omitted]:
    gaps = {label.name: labels.codes == GAP} | {f.name: np.isnan(f.values) for f in features}
    has_gap = np.logical_or.reduce(list(gaps.values()))
    causes = {name: int(mask.sum()) for name, mask in gaps.items() if mask.any()}
    rows = np.flatnonzero(~has_gap)
    when = _(", once the rows with gaps in {columns} are left out").format(columns=listed(causes))
    check_classes(label, labels, labels.codes[rows], when)
    return rows, Omitted(label.lines[has_gap], causes)


def _without_rare_classes(
    label: Column, labels: Categories, rows: Counts
) -> tuple[Counts, Omitted]:
    sizes = np.bincount(labels.codes[rows])
    rare = {labels.names[k]: int(n) for k, n in enumerate(sizes) if 0 < n < FEWEST_IN_A_CLASS}
    if (sizes >= FEWEST_IN_A_CLASS).sum() < 2:
        raise _too_few(label, rare)
    is_rare = sizes[labels.codes[rows]] < FEWEST_IN_A_CLASS
    return rows[~is_rare], Omitted(label.lines[rows[is_rare]], rare)


def _too_few(label: Column, sizes: dict[str, int]) -> DataError:
    problem = _("Fitting needs {fewest} complete rows in a class. In “{column}”, too few: {sizes}.")
    counted = listed(f"{shown(name, 30)} ({size})" for name, size in sizes.items())
    return DataError(
        problem.format(fewest=FEWEST_IN_A_CLASS, column=shown(label.name), sizes=counted)
    )


def _check_size(design: Design, left_out: dict[str, Unfit], rows: int, classes: int) -> None:
    terms = len(design.terms)
    if not terms:
        problem = _("No column is left to serve as a feature. {reasons}")
        raise DataError(problem.format(reasons=reasons(left_out)).strip())
    option = _("Choose some with --features.")
    if terms > MOST_TERMS:
        problem = _("The features make {terms} columns once encoded. The limit is {limit}.")
        raise DataError(problem.format(terms=terms, limit=MOST_TERMS), option)
    if rows * terms * (classes - 1) > MOST_WORK:
        problem = _(
            "{rows} rows, {terms} encoded columns and {classes} classes are past the limit for "
            "fitting. With these columns, use {most} rows at most."
        )
        most = MOST_WORK // (terms * (classes - 1))
        raise DataError(problem.format(rows=rows, terms=terms, classes=classes, most=most), option)
