"""A study in words and tables, for the screen and for printing alike."""

from collections.abc import Iterator
from typing import NamedTuple

from coursekit.authoring.charts import Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import _, ngettext
from engine.metrics import majority_baseline
from own_data.analysis.columns import reasons
from own_data.analysis.effects import Effect, Effects
from own_data.analysis.request import Costs
from own_data.analysis.results import Fit, ManyClasses, Outcome, Source, Study, TwoClasses
from own_data.reading.problem import listed, shown
from own_data.report.notes import effect_notes, result_notes, row_notes
from own_data.report.wording import counted, metric_name, ratio_text, source_name, threshold_text

_MOST_EFFECTS = 30


class Section(NamedTuple):
    title: str
    parts: list[Inked | Table]


def report(study: Study, costs: Costs) -> list[Section]:
    sections = [Section(study.table.name, list(_data(study))), _results(study)]
    if study.target.has_positive:
        sections.append(_thresholds(study, costs))
    for source, outcome in study.contenders.items():
        if isinstance(outcome, ManyClasses):
            title = _("Class by class: {model}").format(model=source_name(study, source))
            sections.append(Section(title, [_classes(study.target.names, outcome)]))
    if study.fit:
        sections.append(_odds_ratios(study.target.names, study.fit.effects))
    return sections


def _said(text: str) -> Inked:
    return Inked(text, Ink.TEXT)


def _warned(notes: Iterator[str]) -> list[Inked]:
    return [Inked(note, Ink.CLASS_1) for note in notes]


def _table(headings: list[str], rows: list[list[str]], left: int = 1) -> Table:
    top: list[str | Inked] = [Inked(heading, Ink.MUTED) for heading in headings]
    return Table("l" * left + "r" * (len(headings) - left), [top, *rows], fills_width=False)


def _data(study: Study) -> Iterator[Inked]:
    names = study.target.names
    yield _said(
        _("Rows used: {used} of {read}. Label “{label}”: {classes}.").format(
            used=len(study.target.y),
            read=len(study.table.lines),
            label=shown(study.label),
            classes=counted(dict(zip(names, study.sizes, strict=True))),
        )
    )
    if study.target.has_positive:
        yield Inked(_("Positive class: {name}").format(name=shown(names[1])), Ink.ACCENT)
    yield from _warned(row_notes(study))
    if study.fit:
        yield from map(_said, _features(study.fit))


def _features(fit: Fit) -> Iterator[str]:
    if numbers := [feature.name for feature in fit.design.numbers]:
        text = _("Numbers, standardised ({count}): {columns}.")
        yield text.format(count=len(numbers), columns=listed(numbers, 6))
    if categorical := [feature.name for feature in fit.design.categorical]:
        text = _("Categories, encoded ({count}): {columns}.")
        yield text.format(count=len(categorical), columns=listed(categorical, 6))
    if fit.left_out:
        yield reasons(fit.left_out)


def _results(study: Study) -> Section:
    outcomes = study.outcomes
    rows = [
        [metric_name(key)]
        + ["-" if (x := o.metrics[key]) is None else f"{x:.3f}" for o in outcomes.values()]
        for key in next(iter(outcomes.values())).metrics
    ]
    table = _table(["", *(source_name(study, source) for source in outcomes)], rows)
    if study.fit:
        title = _("Results on {test} test rows, after training on {train}").format(
            test=len(study.fit.test_lines), train=len(study.fit.train_lines)
        )
        baseline = outcomes[Source.BASELINE].metrics["accuracy"]
    else:
        title, baseline = _("Results"), majority_baseline(study.target.y)
    if any(_may_beat(outcome, baseline or 0) for outcome in study.contenders.values()):
        verdict = _("Always naming the largest class, the baseline, has accuracy {accuracy:.3f}.")
    else:
        verdict = _("Nothing here beats the accuracy of naming the largest class: {accuracy:.3f}.")
    remarks = [verdict.format(accuracy=baseline)]
    if study.target.has_positive:
        remarks.insert(0, _("Accuracy, precision, recall and F1 are at threshold 0.5."))
    remark = Inked(" ".join(remarks), Ink.MUTED)
    return Section(title, [table, remark, *_warned(result_notes(study))])


def _may_beat(outcome: Outcome, baseline: float) -> bool:
    """Scores that are not probabilities cannot be judged at 0.5."""
    is_unjudged = isinstance(outcome, TwoClasses) and not outcome.are_probabilities
    return is_unjudged or (outcome.metrics["accuracy"] or 0) > baseline


def _thresholds(study: Study, costs: Costs) -> Section:
    rows = []
    for source, outcome in study.contenders.items():
        assert isinstance(outcome, TwoClasses)
        advice, name = outcome.advice(costs), source_name(study, source)
        for cells, counts, cost in (
            ([name, "0.5"], outcome.usual_counts, advice.usual_cost),
            ([_("  recommended"), threshold_text(advice.threshold)], advice.counts, advice.cost),
        ):
            rows.append([*cells, *map(str, counts), f"{cost:.10g}"])
    headings = ["", _("threshold"), _("TN"), _("FP"), _("FN"), _("TP"), _("cost")]
    if study.fit:
        how = _(
            "Chosen by cross-validation within the training rows. The test rows only judge it, so "
            "on them it can lose to 0.5."
        )
    else:
        how = _("Chosen on these same rows, so expect a somewhat higher cost on new ones.")
    title = _("Threshold, when a false alarm costs {fp:g} and a miss {fn:g}")
    return Section(title.format(**costs._asdict()), [_table(headings, rows), Inked(how, Ink.MUTED)])


def _classes(names: list[str], outcome: ManyClasses) -> Table:
    headings = ["", _("prec."), _("recall"), "F1", _("cases")]
    rows = [
        [
            shown(name, 14),
            f"{row.precision:.3f}",
            f"{row.recall:.3f}",
            f"{row.f1:.3f}",
            str(row.support),
        ]
        for name, row in zip(names, outcome.report.classes, strict=True)
    ]
    headings.append(_("most often taken for"))
    for k, (row, counts) in enumerate(zip(rows, outcome.matrix.copy(), strict=True)):
        counts[k] = 0
        row.append(f"{shown(names[counts.argmax()], 14)} ({counts.max()})" if counts.any() else "-")
    return _table(headings, rows)


def _odds_ratios(names: list[str], effects: Effects) -> Section:
    parts: list[Inked | Table] = [*_warned(effect_notes(effects))]
    headings = [_("feature"), _("change"), _("odds ×"), _("95% interval"), _("per SD")]
    if effects.are_penalised:
        headings[2:4] = [_("penalised odds ×")]
    for outcome in sorted({effect.outcome for effect in effects.each}):
        own = [effect for effect in effects.each if effect.outcome == outcome]
        own.sort(key=lambda effect: -round(abs(effect.standardised), 9))
        lead = _("Odds of “{name}” against “{reference}”, with the other features held still:")
        reference = shown(names[effects.reference_class])
        parts.append(_said(lead.format(name=shown(names[outcome]), reference=reference)))
        parts.append(_table(headings, [_effect_row(e) for e in own[:_MOST_EFFECTS]], left=2))
        if weaker := len(own[_MOST_EFFECTS:]):
            more = ngettext(
                "And {count} weaker one, which --json lists.",
                "And {count} weaker ones, which --json lists.",
                weaker,
            )
            parts.append(Inked(more.format(count=weaker), Ink.MUTED))
    key = _(
        "From the training rows: associations, not causes. +1 is one of the column's own units. "
        "SD is one standard deviation: a fairer step where a column varies by far less than 1."
    )
    title = _("Odds ratios, penalised") if effects.are_penalised else _("Odds ratios, unpenalised")
    return Section(title, [*parts, Inked(key, Ink.MUTED)])


def _effect_row(effect: Effect) -> list[str]:
    feature, category, reference = effect.term
    change, per_deviation = "+1", ratio_text(effect.standardised)
    if category is not None and reference is not None:
        change = _("{category} vs {reference}").format(
            category=shown(category, 20), reference=shown(reference, 20)
        )
        per_deviation = ""
    interval = [" – ".join(map(ratio_text, effect.interval))] if effect.interval else []
    return [shown(feature), change, ratio_text(effect.coefficient), *interval, per_deviation]
