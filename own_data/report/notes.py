"""What someone should know before trusting the figures."""

from collections.abc import Iterator

import numpy as np

from coursekit.i18n import _
from engine.fitting.unpenalised import Separation
from engine.losses import CLIP
from own_data.analysis.effects import MOST_COEFFICIENTS, Effects
from own_data.analysis.labels import FEWEST_IN_A_CLASS, Omitted
from own_data.analysis.models import Source
from own_data.analysis.outcomes import TwoClasses
from own_data.analysis.results import Fit, Study
from own_data.reading.problem import listed, shown
from own_data.reading.rows import Oddity
from own_data.reading.table import Table
from own_data.report.wording import counted

_FEW_TO_JUDGE = 20


def row_notes(study: Study) -> Iterator[str]:
    """Every row that is not used, or not used as it stands."""
    if len(study.gaps.lines):
        yield _("Rows with gaps, left out: {count}. By column: {columns}. Lines: {lines}.").format(
            count=len(study.gaps.lines),
            columns=counted(study.gaps.causes),
            lines=listed(study.gaps.lines),
        ) + _shift(study.gaps)
    yield from _file_notes(study.table)
    if study.target.is_one_against_rest:
        rest = {
            name: n for name, n in study.target.classes.items() if name != study.target.names[1]
        }
        yield _("These classes all count as negative: {classes}.").format(classes=counted(rest))
    if study.fit and study.fit.rare.causes:
        yield _("Classes with under {fewest} rows, left out: {classes}. Lines: {lines}").format(
            fewest=FEWEST_IN_A_CLASS,
            classes=counted(study.fit.rare.causes),
            lines=listed(study.fit.rare.lines),
        )


def _shift(omitted: Omitted) -> str:
    """A further sentence, if rows of known classes were among those left out."""
    before, after = omitted.before, omitted.after
    if before == after:
        return ""
    old, new = (sum(sizes.values()) or 1 for sizes in (before, after))
    shifts = [
        f"{shown(name, 20)}, {n} → {after[name]} ({n / old:.0%} → {after[name] / new:.0%})"
        for name, n in before.items()
    ]
    return " " + _("The classes shift: {shifts}.").format(shifts="; ".join(shifts))


def preparation_notes(fit: Fit) -> Iterator[str]:
    if fit.incomplete.causes:
        yield _(
            "Gaps, filled with the training rows' median or commonest category: {columns}."
        ).format(columns=counted(fit.incomplete.causes))
    if fit.time:
        yield _("The test rows are the latest by “{column}”.").format(column=shown(fit.time))
    if fit.group:
        sentence = _("Rows with the same “{column}” stay together, in training or in the test.")
        yield sentence.format(column=shown(fit.group))


def result_notes(study: Study) -> Iterator[str]:
    if len(study.target.names) == 2 and not study.target.has_positive:
        yield _(
            "Which is the positive class: {names}? It is not evident, so both are reported alike. "
            "Name it with --positive to get a recommended threshold."
        ).format(names=listed(study.target.names))
    if isinstance(outcome := study.outcomes.get(Source.SCORE), TwoClasses):
        yield from _score_notes(study, outcome)
    if study.fit and study.fit.unseen:
        yield _(
            "Test rows with a category that training never met: {columns}. Naive Bayes ignores "
            "it, and logistic regression takes it for the reference."
        ).format(columns=counted(study.fit.unseen))
    judged = next(iter(study.outcomes.values()))
    if judged.groups is not None and (count := len(np.unique(judged.groups))) < _FEW_TO_JUDGE:
        sentence = _("These intervals may be too narrow: they rest on few groups ({count}).")
        yield sentence.format(count=count)
    sizes = np.bincount(judged.y)
    if sizes.min() < _FEW_TO_JUDGE:
        yield _("These figures are rough: they rest on few rows of “{name}” ({count}).").format(
            name=shown(study.target.names[sizes.argmin()]), count=sizes.min()
        )


def _score_notes(study: Study, outcome: TwoClasses) -> Iterator[str]:
    low, high = outcome.scores.min(), outcome.scores.max()
    if study.is_percent:
        yield _("The scores are read as percentages.")
    if not outcome.are_probabilities:
        yield _(
            "The scores run from {low:.4g} to {high:.4g}, so they are not probabilities: there is "
            "no Brier score or log loss, and 0.5 may be a meaningless threshold."
        ).format(low=low, high=high)
        if study.could_be_percent:
            yield _("If they are percentages, add --percent, or press % in the app's report.")
    elif outcome.are_decisions:
        yield _(
            "The scores are predicted classes: decisions, not probabilities. The ROC curve has a "
            "single corner, and log loss charges each error as if it had been given {clip:g}."
        ).format(clip=CLIP)
    if low == high:
        yield _("Every row has the same score, so it ranks nothing.")
    elif (outcome.figures["auc"].value or 0) < 0.5:
        yield _(
            "An AUC below 0.5 ranks backwards. Is the score really for “{name}”, and not for "
            "the other class?"
        ).format(name=shown(study.target.names[1]))


def effect_notes(fit: Fit) -> Iterator[str]:
    if count := len(fit.incomplete.lines):
        sentence = _("Odds ratios leave out the rows with gaps: {count}.")
        yield sentence.format(count=count) + _shift(fit.incomplete)
    if fit.effects:
        yield from _estimation_notes(fit.effects)
        varying = {feature.name for feature in fit.effects.design.features}
        if still := [feature.name for feature in fit.design.tabular if feature.name not in varying]:
            sentence = _("These do not vary in the rows used, so they have no ratio: {columns}.")
            yield sentence.format(columns=listed(still))
        if fit.group:
            yield _("These intervals take every row as independent, so they may be too narrow.")
    elif count:
        yield _("Too few rows are left to give any. Leave out the columns with the most gaps.")


def _estimation_notes(effects: Effects) -> Iterator[str]:
    if effects.separation is Separation.COMPLETE:
        yield _(
            "Complete separation: the features split the classes with no error, so no odds ratio "
            "has a best value."
        )
    if effects.separation is Separation.QUASI_COMPLETE:
        terms = [
            _("{column} = {category} (rows: {count})").format(
                column=shown(feature, 28), category=shown(category, 28), count=size
            )
            if category is not None
            else feature
            for (feature, category, _reference), size in effects.separating.items()
        ]
        yield _(
            "Quasi-complete separation: in some rows a class is ruled out, so these have no best "
            "odds ratio: {terms}."
        ).format(terms=listed(terms, limit=80))
    if effects.collinear:
        yield _(
            "Collinearity: these columns can be worked out from others, or very nearly, so their "
            "effects cannot be told apart: {columns}."
        ).format(columns=listed(effects.collinear, 12))
    if effects.is_too_large:
        yield _(
            "With over {most} coefficients, or no more rows than columns, the unpenalised fit and "
            "its test for separation are not run."
        ).format(most=MOST_COEFFICIENTS)
    if effects.are_penalised:
        yield _(
            "A ratio marked “penalised” comes from a fit that pulls it towards 1 (L2, λ = 1). "
            "Read it as a direction, not as a measurement."
        )


def _file_notes(table: Table) -> Iterator[str]:
    if not table.has_header:
        yield _("The first row looks like data, so it is used, and columns are named by number.")
    if len(table.sheets) > 1:
        yield _("Only the sheet “{name}” is read.").format(name=shown(table.sheets[0]))
    sentences = {
        Oddity.SHORT_ROW: _(
            "Rows with fewer cells than the header: {count}. Their last cells count as gaps. "
            "Lines: {lines}"
        ),
        Oddity.STRAY_QUOTE: _("Stray quotes are read as plain text. Lines: {lines}"),
        Oddity.ROWS_IN_A_CELL: _(
            "A quoted cell spans lines that look like rows. If they are, remove its quotes. "
            "Lines: {lines}"
        ),
        Oddity.EXTRA_HEADER: _("Further header rows are left out. Lines: {lines}"),
        Oddity.TOTALS: _("Line {lines} is a row of totals, and is left out."),
    }
    for oddity, lines in table.oddities.items():
        yield sentences[oddity].format(count=len(lines), lines=listed(lines))
