"""A study in words and tables: what was used, what to check, how it did, and why."""

from collections.abc import Iterator

from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import _
from own_data.analysis.outcomes import ManyClasses
from own_data.analysis.results import Fit, Study
from own_data.columns.kinds import reasons
from own_data.reading.problem import listed, shown
from own_data.report import features, performance
from own_data.report.notes import preparation_notes, row_notes
from own_data.report.parts import Section, said, warned
from own_data.report.warnings import warnings
from own_data.report.wording import counted
from own_data.request import Costs


def report(study: Study, costs: Costs) -> list[Section]:
    sections = [Section(study.table.name, list(_data(study))), performance.results(study)]
    if checks := warned(warnings(study)):
        sections.insert(0, Section(_("Check first"), [*checks]))
    if study.target.has_positive:
        sections.append(performance.thresholds(study, costs))
    for source, outcome in study.contenders.items():
        if isinstance(outcome, ManyClasses):
            sections.append(performance.class_by_class(study, source, outcome))
    sections += performance.worst_mistakes(study)
    if fit := study.fit:
        sections += features.telling_words(study.target.names, fit)
        if fit.design.tabular:
            sections.append(features.odds_ratios(study.target.names, fit))
    return sections


def _data(study: Study) -> Iterator[Inked]:
    names = study.target.names
    yield said(
        _("Rows used: {used} of {read}. Label “{label}”: {classes}.").format(
            used=len(study.rows),
            read=len(study.table.lines),
            label=shown(study.label),
            classes=counted(dict(zip(names, study.sizes, strict=True))),
        )
    )
    if study.target.has_positive:
        yield Inked(_("Positive class: {name}").format(name=shown(names[1])), Ink.ACCENT)
    yield from warned(row_notes(study))
    if study.fit:
        yield from map(said, [*_features(study.fit), *preparation_notes(study.fit)])


def _features(fit: Fit) -> Iterator[str]:
    for sentence, columns in (
        (_("Numbers, standardised ({count}): {columns}."), fit.design.numbers),
        (_("Categories, encoded ({count}): {columns}."), fit.design.categorical),
        (_("Free text, which only naive Bayes reads, word by word: {columns}."), fit.design.texts),
    ):
        if columns:
            yield sentence.format(count=len(columns), columns=listed((c.name for c in columns), 6))
    if fit.left_out:
        yield reasons(fit.left_out)
