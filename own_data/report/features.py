"""The sections on what the features say: odds ratios, and telling words."""

from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.effects import Effect
from own_data.analysis.results import Fit
from own_data.reading.problem import shown
from own_data.report.notes import effect_notes
from own_data.report.parts import Part, Section, muted, said, table, warned
from own_data.report.wording import ratio_text

_MOST_EFFECTS = 30


def odds_ratios(names: list[str], fit: Fit) -> Section:
    parts: list[Part] = [*warned(effect_notes(fit))]
    if not (effects := fit.effects):
        return Section(_("Odds ratios"), parts)
    headings = [_("feature"), _("change"), _("odds ×"), _("95% interval"), "p", _("per SD")]
    reference = shown(names[effects.reference_class])
    for outcome in sorted({effect.outcome for effect in effects.each}):
        intercept, *own = (effect for effect in effects.each if effect.outcome == outcome)
        own.sort(key=lambda effect: -round(abs(effect.standardised), 9))
        lead = _("Odds of “{name}” against “{reference}”, with the other features held still:")
        parts.append(said(lead.format(name=shown(names[outcome]), reference=reference)))
        rows = [_row(effect) for effect in [*own[:_MOST_EFFECTS], intercept]]
        # Only a column set to the left can fold, which an interval in an extreme unit may need.
        parts.append(table(headings, rows, "llrl" if any(" – " in r[3] for r in rows) else "ll"))
        if weaker := len(own[_MOST_EFFECTS:]):
            parts.append(
                muted(_("And {count} weaker ones, which --json lists.").format(count=weaker))
            )
    key = _(
        "Associations, not causes. +1 is one of the column's own units, and SD one standard "
        "deviation. A small p means that chance alone would seldom give a ratio so far from 1. "
        "The intercept is the odds with every number at 0 and every category at its reference."
    )
    title = _("Odds ratios, from {count} rows").format(count=sum(fit.incomplete.after.values()))
    return Section(title, [*parts, muted(key)])


def _row(effect: Effect) -> list[str]:
    name, change, per_deviation = _("(intercept)"), "", ""
    if effect.term:
        feature, category, reference = effect.term
        name, change, per_deviation = shown(feature), "+1", ratio_text(effect.standardised)
        if category is not None and reference is not None:
            change, per_deviation = _("{category} vs {reference}"), ""
            change = change.format(category=shown(category, 20), reference=shown(reference, 20))
    interval, p = _("penalised"), ""
    if effect.interval and effect.p_value is not None:
        ends = [ratio_text(end) for end in effect.interval]
        interval = (" – " if "exp" in "".join(ends) else "–").join(ends)
        p = "<0.001" if effect.p_value < 0.001 else f"{effect.p_value:.3f}"
    return [name, change, ratio_text(effect.coefficient), interval, p, per_deviation]


def telling_words(names: list[str], fit: Fit) -> Iterator[Section]:
    for column, classes in fit.telling_words.items():
        rows = [
            [shown(name, 20), ", ".join(f"{shown(word, 20)} ×{times:.3g}" for word, times in words)]
            for name, words in zip(names, classes, strict=True)
        ]
        key = _(
            "In the training rows, each is so many times likelier in its class than in any other."
        )
        title = _("Telling words in “{column}”").format(column=shown(column))
        yield Section(title, [table([_("class"), _("words")], rows, "ll"), muted(key)])
