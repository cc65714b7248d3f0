"""The names and figures that the report and the screens share."""

import math

from coursekit.i18n import _
from own_data.analysis.columns import MOST_CATEGORIES, Unfit
from own_data.analysis.effects import ratio_of
from own_data.analysis.results import Source, Study
from own_data.reading.problem import listed, shown


def source_name(study: Study, source: Source) -> str:
    return {
        Source.SCORE: shown(study.score or "", 20),
        Source.LOGISTIC: _("logistic"),
        Source.NAIVE_BAYES: _("naive Bayes"),
        Source.BASELINE: _("baseline"),
    }[source]


def metric_name(key: str) -> str:
    return {
        "auc": "AUC",
        "brier": "Brier",
        "log_loss": _("log loss"),
        "accuracy": _("accuracy"),
        "precision": _("precision"),
        "recall": _("recall"),
        "f1": "F1",
        "macro_f1": _("macro F1"),
        "weighted_f1": _("weighted F1"),
    }[key]


def reason(why: Unfit) -> str:
    return {
        Unfit.IDENTIFIER: _("identifier"),
        Unfit.DATE: _("date or time"),
        Unfit.MANY_CATEGORIES: _("over {most} different texts").format(most=MOST_CATEGORIES),
        Unfit.MOSTLY_GAPS: _("mostly gaps"),
        Unfit.CONSTANT: _("constant"),
        Unfit.COPIES_LABEL: _("copies the label"),
        Unfit.NOT_CHOSEN: _("not chosen"),
    }[why]


def reasons(left_out: dict[str, Unfit]) -> str:
    groups = {why: [name for name in left_out if left_out[name] is why] for why in Unfit}
    parts = [f"{listed(names)} ({reason(why)})" for why, names in groups.items() if names]
    return _("Left out: {columns}.").format(columns="; ".join(parts)) if parts else ""


def counted(counts: dict[str, int]) -> str:
    return listed((f"{shown(name, 28)} ({count})" for name, count in counts.items()), 12)


def ratio_text(coefficient: float) -> str:
    """An odds ratio with enough digits to show how far it is from 1."""
    ratio = ratio_of(coefficient)
    if ratio is None or 0 < abs(coefficient) < 1e-6:
        return f"exp({coefficient:.2g})"
    if not 1e-3 <= ratio < 1e5:
        return f"{ratio:.1e}"
    if ratio >= 100:
        return f"{ratio:.0f}"
    if abs(coefficient) > 0.1 or not coefficient:
        return f"{ratio:#.3g}"
    return f"{ratio:.{1 - math.floor(math.log10(abs(coefficient)))}f}"
