"""The sections on how well the predictions did."""

from collections.abc import Iterator

import numpy as np

from coursekit.i18n import _
from own_data.analysis.models import Source
from own_data.analysis.outcomes import Figure, ManyClasses, TwoClasses
from own_data.analysis.results import Fit, Study
from own_data.reading.problem import shown
from own_data.report.notes import result_notes
from own_data.report.parts import Part, Section, muted, said, table, warned
from own_data.report.wording import metric_name, source_name, threshold_text
from own_data.request import Costs

_RARE = 0.2


def results(study: Study) -> Section:
    headings = ["", *(source_name(study, source) for source in study.outcomes)]
    rows = [
        [metric_name(key), *(_cell(o.figures[key], source) for source, o in study.outcomes.items())]
        for key in next(iter(study.outcomes.values())).figures
    ]
    title, remarks = _("Results"), list(_verdict(study))
    if fit := study.fit:
        title = _("Results on {test} test rows, after training on {train}")
        title = title.format(test=len(fit.test), train=len(fit.train))
        remarks += [*_comparison(study, fit), *_folds(study, fit)]
    key = _("In brackets, the 95% interval: where the figure probably lies for new rows.")
    if study.target.has_positive:
        key += " " + _("Accuracy, precision, recall and F1 are at threshold 0.5.")
    parts: list[Part] = [
        table(headings, rows, "l" * len(headings)),
        muted(key),
        *map(said, remarks),
    ]
    return Section(title, [*parts, *warned(result_notes(study))])


def _cell(figure: Figure, source: Source) -> str:
    value, interval = figure
    text = "-" if value is None else f"{value:.3f}"
    if interval and source is not Source.BASELINE:
        text += f" ({interval.low:.3f}–{interval.high:.3f})"
    return text


def _verdict(study: Study) -> Iterator[str]:
    outcomes = list(study.contenders.values())
    shares = np.bincount(outcomes[0].y) / len(outcomes[0].y)
    baseline = (
        study.outcomes[Source.BASELINE].figures["accuracy"].value if study.fit else shares.max()
    )
    # Scores that are not probabilities cannot be judged at 0.5.
    may_beat = any(
        (isinstance(outcome, TwoClasses) and not outcome.are_probabilities)
        or (outcome.figures["accuracy"].value or 0) > (baseline or 0)
        for outcome in outcomes
    )
    if len(shares) == 2 and shares.min() < _RARE:
        yield _(
            "“{name}” is rare ({share:.1%}), so accuracy says little: never naming it scores "
            "{accuracy:.3f}."
        ).format(
            name=shown(study.target.names[shares.argmin()]),
            share=shares.min(),
            accuracy=shares.max(),
        )
    elif may_beat or study.ranks_better_than_chance is not None:
        verdict = _("Always naming the largest class, the baseline, has accuracy {accuracy:.3f}.")
        yield verdict.format(accuracy=baseline)
        if may_beat:
            return
    else:
        verdict = _("Nothing here beats the accuracy of naming the largest class: {accuracy:.3f}.")
        yield verdict.format(accuracy=baseline)
        return
    yield _ranking(study)


def _ranking(study: Study) -> str:
    source = study.ranks_better_than_chance
    if source is None:
        return _("These rows do not show that the ranking beats chance, an AUC of 0.5.")
    verdict = _("The ranking beats chance, an AUC of 0.5.")
    if study.fit and study.fit.folds:  # The test rows alone may leave it in doubt.
        verdict = _(
            "In the cross-validation below, the ranking by {model} beats chance, an AUC of 0.5."
        ).format(model=source_name(study, source))
    advice = _(
        "To put it to use, say what a miss and a false alarm cost: in the threshold lab, or with "
        "--cost-fn and --cost-fp."
    )
    return f"{verdict} {advice}"


def _comparison(study: Study, fit: Fit) -> Iterator[str]:
    if fit.comparison:
        difference, (low, high) = fit.comparison
        sentence = _("{metric}, logistic minus naive Bayes: {gap} ({low} to {high}).")
        metric = metric_name(study.headline)
        if low > 0 or high < 0:
            winner = source_name(study, Source.LOGISTIC if low > 0 else Source.NAIVE_BAYES)
            verdict = _("The lead of {model} is more than luck.").format(model=winner)
        else:
            verdict = _("These rows cannot tell which is better.")
        # With enough digits to show on which side of 0 each end is.
        digits = next((n for n in (3, 4, 5) if round(low, n) and round(high, n)), 6)
        gap, first, last = (f"{value:+.{digits}f}" for value in (difference, low, high))
        figures = sentence.format(metric=metric, gap=gap, low=first, high=last)
        yield f"{figures[0].upper()}{figures[1:]} {verdict}"


def _folds(study: Study, fit: Fit) -> Iterator[str]:
    if fit.folds:
        means = []
        for source in study.contenders:
            values = [fold[source] for fold in fit.folds.values()]
            text = _("{model} {mean:.3f} (from {low:.3f} to {high:.3f})")
            spread = {"mean": np.mean(values), "low": min(values), "high": max(values)}
            means.append(text.format(model=source_name(study, source), **spread))
        sentence = _(
            "One split can mislead, so cross-validation tests on {count} folds of the rows in "
            "turn. Mean {metric}: {means}."
        )
        metric = metric_name(study.headline)
        yield sentence.format(metric=metric, count=len(fit.folds), means="; ".join(means))


def thresholds(study: Study, costs: Costs) -> Section:
    rows, is_validated = [], False
    for source, outcome in study.contenders.items():
        assert isinstance(outcome, TwoClasses)
        advice, is_validated = outcome.advice(costs), outcome.validation is not None
        usual = [source_name(study, source), "0.5"], outcome.usual_counts, advice.usual_cost
        best = [_("  recommended"), threshold_text(advice.threshold)], advice.counts, advice.cost
        rows += [
            [*cells, *map(str, counts), f"{cost:.10g}"] for cells, counts, cost in (usual, best)
        ]
    headings = ["", _("threshold"), _("TN"), _("FP"), _("FN"), _("TP"), _("cost")]
    if is_validated:
        how = _(
            "Chosen by cross-validation within the training rows. The test rows only judge it, so "
            "on them it can lose to 0.5."
        )
    else:
        how = _("Chosen on these same rows, so expect a somewhat higher cost on new ones.")
    title = _("Threshold, when a false alarm costs {fp:g} and a miss {fn:g}")
    return Section(title.format(**costs._asdict()), [table(headings, rows), muted(how)])


def class_by_class(study: Study, source: Source, outcome: ManyClasses) -> Section:
    names, rows = [shown(name, 14) for name in study.target.names], []
    for k, (row, counts) in enumerate(
        zip(outcome.report.classes, outcome.matrix.copy(), strict=True)
    ):
        counts[k] = 0
        rival = f"{names[counts.argmax()]} ({counts.max()})" if counts.any() else "-"
        scores = (f"{score:.3f}" for score in (row.precision, row.recall, row.f1))
        rows.append([names[k], *scores, str(row.support), rival])
    headings = ["", _("prec."), _("recall"), "F1", _("cases"), _("most often taken for")]
    title = _("Class by class: {model}").format(model=source_name(study, source))
    return Section(title, [table(headings, rows)])


def worst_mistakes(study: Study) -> Iterator[Section]:
    """Of one model: the one that reads the text, if there is any."""
    texts = study.fit.design.texts if study.fit else []
    source = Source.NAIVE_BAYES if texts else next(iter(study.contenders))
    outcome, names = study.outcomes[source], [shown(name, 20) for name in study.target.names]
    positions = study.worst_mistakes[source]
    if isinstance(outcome, TwoClasses):
        heading, given = _("score"), {n: f"{outcome.scores[n]:.4g}" for n in positions}
    else:
        heading, given = _("taken for"), {n: names[outcome.predicted[n]] for n in positions}
    headings, in_table = [_("line"), _("true class"), heading], study.judged_rows[positions]
    rows = [
        [str(study.table.lines[row]), names[outcome.y[n]], given[n]]
        for n, row in zip(positions, in_table, strict=True)
    ]
    if texts:
        headings.append(shown(texts[0].name))
        messages = study.table.column(texts[0].name).cells
        for cells, row in zip(rows, in_table, strict=True):
            cells.append(shown(messages[row]))
    if rows and not outcome.are_decisions:
        advice = _(
            "Look these up in the file. Each may be a wrong label, a typo or just an unusual case."
        )
        title = _("Worst mistakes: {model}").format(model=source_name(study, source))
        yield Section(title, [table(headings, rows, "rlrl"[: len(headings)]), muted(advice)])
