"""Fits models to a typed table, and judges them on rows that they have not seen."""

from collections.abc import Callable
from functools import partial

import numpy as np

from coursekit.i18n import _
from engine.arrays import Counts, Floats
from engine.fitting.ranking import Ranking
from engine.fitting.text_bayes import split_words
from engine.fitting.uncertainty import difference_interval
from own_data.analysis.checks import check, copies_label
from own_data.analysis.design import Design
from own_data.analysis.effects import Effects, find_effects
from own_data.analysis.labels import (
    FEWEST_IN_A_CLASS,
    Omitted,
    Target,
    choose_target,
    omit,
    read_labels,
    too_few,
    without_gaps,
    without_rare_classes,
)
from own_data.analysis.models import Models, Source
from own_data.analysis.outcomes import ManyClasses, Outcome, TwoClasses
from own_data.analysis.results import Comparison, Fit, Study
from own_data.analysis.split import FOLDS, Splitter
from own_data.columns.choices import choices
from own_data.columns.doubts import DoubtKind, about_categories
from own_data.columns.kinds import Kind, Unfit, reasons
from own_data.columns.typed import TypedColumn, TypedTable
from own_data.reading.problem import DataError, shown
from own_data.reading.table import Table
from own_data.request import Progress, Request

MOST_TERMS = 1000
MOST_WORK = 50_000_000
"""Rows × terms × (classes - 1)."""
AMPLE = 5_000
"""With so many rows in every class, another split would hardly change a metric."""
_ENOUGH_TO_VALIDATE = 10_000
"""Rows of the smaller class. Beyond that, further folds would hardly move a threshold."""
TELLING_WORDS = 8

Predict = Callable[[Counts, Counts, Callable[[], None]], dict[Source, Floats]]
"""Fits on the first rows, and scores the second."""


def fit_models(table: Table, typed: TypedTable, request: Request, progress: Progress) -> Study:
    label = table.column(request.label)
    labels = read_labels(label, request.positive, choices(table, request)[label])
    if problem := next((column.problem for column in typed.values() if column.problem), None):
        raise problem
    group, time = (
        next((c for c in typed.values() if c.kind is kind), None)
        for kind in (Kind.GROUP, Kind.TIME)
    )
    rows, gaps = without_gaps(label, labels, {c.name: c.values for c in (group, time) if c})
    # With a positive class, rare classes join the rest.
    rows, rare = without_rare_classes(label, labels, rows, keep=request.positive is not None)
    target = choose_target(label, labels, rows, request, is_ranked=False)
    y, sizes = target.y, np.bincount(target.y)
    if sizes.min() < FEWEST_IN_A_CLASS:
        raise too_few(label, {target.names[sizes.argmin()]: int(sizes.min())})
    codes = labels.codes[rows]
    written = np.flatnonzero(np.bincount(codes)).searchsorted(codes)
    design, left_out = _choose_features(typed, rows, written)
    _check_size(design, left_out, len(rows), len(sizes))
    groups = group.values[rows].astype(np.int64) if group else None
    times = time.values[rows] if time else None
    # Two classes are split as they are written, so the choice of positive moves no row.
    train, test = Splitter(y if target.is_one_against_rest else written, groups, times).hold_out()
    if by := time or group:
        _check_sides(target, train, test, by.name)
    splitter = Splitter(y, groups, times)

    fitting = partial(progress, _("Fitting the models"), 0.3)
    corpora = {text: split_words([*text.levels, ""], fitting) for text in design.texts}
    models = Models(design, corpora, rows[train], y[train], fitting)

    def predict(fit_on: Counts, score: Counts, on_step: Callable[[], None]) -> dict[Source, Floats]:
        refitted = Models(design, corpora, rows[fit_on], y[fit_on], on_step, models)
        return refitted.probabilities(rows[score])

    outcomes: dict[Source, Outcome] = {}
    threshold_folds, validation = (
        _validation(splitter, train, predict, progress) if target.has_positive else ([], {})
    )
    judged = None if groups is None else groups[test]
    for source, p in models.probabilities(rows[test]).items():
        if target.has_positive:
            outcomes[source] = TwoClasses(y[test], p[:, 1], judged, validation.get(source))
        else:
            outcomes[source] = ManyClasses(y[test], p, judged)
    folds = _cross_validate(splitter, predict, progress) if sizes.min() < AMPLE else {}
    estimating = partial(progress, _("Estimating odds ratios"), 0.8)
    incomplete, effects = _effects(table, design, rows, target, estimating)
    fit = Fit(
        design,
        left_out,
        rare,
        group.name if group else None,
        time.name if time else None,
        splitter,
        train,
        test,
        {f.name: n for f in design.categorical if (n := _unseen(f, rows[train], rows[test]))},
        folds,
        threshold_folds,
        _compare(outcomes, judged),
        check(design.features, rows, y),
        incomplete,
        effects,
        {
            text.name: [model.telling_words(k, TELLING_WORDS) for k in range(len(sizes))]
            for text, model in models.texts.items()
        },
    )
    doubts = [*about_categories(label.name, labels)] + [
        doubt
        for column in typed.values()
        for doubt in column.doubts
        if (not group if doubt.kind is DoubtKind.GROUPS else column.name not in left_out)
    ]
    return Study(table, label.name, rows, gaps, target, outcomes, doubts, fit=fit)


def _choose_features(
    typed: TypedTable, rows: Counts, classes: Counts
) -> tuple[Design, dict[str, Unfit]]:
    """`classes` are the labels as written, before any are merged."""
    left_out = {name: c.kind for name, c in typed.items() if isinstance(c.kind, Unfit)}
    usable = [column for column in typed.values() if column.kind in Kind.features()]
    copies = [feature.name for feature in usable if copies_label(feature, rows, classes)]
    if len(copies) < len(usable):  # With nothing else to fit, they are reported as separation.
        left_out |= dict.fromkeys(copies, Unfit.COPIES_LABEL)
    return Design(feature for feature in usable if feature.name not in left_out), left_out


def _check_size(design: Design, left_out: dict[str, Unfit], rows: int, classes: int) -> None:
    terms = len(design.terms)
    if not design.features:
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


def _check_sides(target: Target, train: Counts, test: Counts, by: str) -> None:
    for side in (train, test):
        sizes = np.bincount(target.y[side], minlength=len(target.names))
        if not sizes.all():
            problem = _(
                "Split by “{column}”, all the rows of “{name}” fall on one side. Training and "
                "testing each need some."
            )
            name = shown(target.names[sizes.argmin()])
            raise DataError(problem.format(column=shown(by), name=name))


def _validation(
    splitter: Splitter, train: Counts, predict: Predict, progress: Progress
) -> tuple[list[int], dict[Source, Ranking]]:
    """The folds used, and their rows of two classes, each scored by models fitted without it."""
    folds, labels, scored = [], np.empty(0, np.int64), []
    for fold, fit_on, held_out in splitter.within(train).rounds():
        on_step = partial(progress, _("Choosing thresholds"), 0.4 + 0.2 * fold / FOLDS)
        folds.append(fold)
        scored.append(predict(train[fit_on], train[held_out], on_step))
        labels = np.append(labels, splitter.y[train[held_out]])
        if np.bincount(labels, minlength=2).min() >= _ENOUGH_TO_VALIDATE:
            break
    if not scored:
        return [], {}
    return folds, {
        source: Ranking(labels, np.concatenate([fold[source][:, 1] for fold in scored]))
        for source in scored[0]
        if source is not Source.BASELINE
    }


def _cross_validate(
    splitter: Splitter, predict: Predict, progress: Progress
) -> dict[int, dict[Source, float]]:
    found = {}
    for fold, fit_on, held_out in splitter.rounds():
        y = splitter.y[held_out]
        if splitter.y.max() > 1 or np.ptp(y):  # An AUC needs both classes.
            on_step = partial(progress, _("Cross-validating"), 0.6 + 0.2 * fold / FOLDS)
            predictions = predict(fit_on, held_out, on_step).items()
            found[fold] = {source: ManyClasses(y, p).headline.value for source, p in predictions}
    return found if len(found) > 1 else {}


def _compare(outcomes: dict[Source, Outcome], groups: Counts | None) -> Comparison | None:
    if Source.LOGISTIC not in outcomes:
        return None
    first, second = (outcomes[source].headline for source in (Source.LOGISTIC, Source.NAIVE_BAYES))
    return Comparison(first.value - second.value, difference_interval(first, second, groups))


def _effects(
    table: Table, design: Design, rows: Counts, target: Target, on_step: Callable[[], None]
) -> tuple[Omitted, Effects | None]:
    """A filled gap is a guess, which would bias an odds ratio and narrow its interval."""
    gaps = {f.name: f.is_gap[rows] for f in design.tabular if f.gap_count}
    kept, incomplete = omit(gaps, table.lines[rows], target.y, target.names)
    if not design.tabular or min(incomplete.after.values()) < FEWEST_IN_A_CLASS:
        return incomplete, None
    reference = 0 if target.has_positive else int(np.bincount(target.y).argmax())
    return incomplete, find_effects(design.tabular, rows[kept], target.y[kept], reference, on_step)


def _unseen(feature: TypedColumn, train: Counts, test: Counts) -> int:
    trained, tested = (
        np.bincount(v[~np.isnan(v)].astype(np.int64), minlength=len(feature.levels))
        for v in (feature.values[train], feature.values[test])
    )
    return int(tested[trained == 0].sum())
