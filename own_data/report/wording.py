"""The names and figures that the report and the screens share."""

import math

from coursekit.i18n import _
from own_data.analysis.effects import ratio_of
from own_data.analysis.models import Source
from own_data.analysis.results import Study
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
        "average_precision": _("avg. precision"),
        "brier": "Brier",
        "log_loss": _("log loss"),
        "accuracy": _("accuracy"),
        "precision": _("precision"),
        "recall": _("recall"),
        "f1": "F1",
        "macro_f1": _("macro F1"),
        "weighted_f1": _("weighted F1"),
    }[key]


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


def threshold_text(threshold: float) -> str:
    """In full, since rounding could move it past a case."""
    return _("flag none") if math.isinf(threshold) else str(threshold).removesuffix(".0")
