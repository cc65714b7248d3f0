"""What a threshold does, in tables and in words, for the lessons on thresholds and ROC."""

from collections.abc import Callable

from coursekit.authoring.charts import Panel, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.authoring.labs import Interactive, Slider
from coursekit.i18n import translator
from engine.metrics import Confusion
from lessons._shared.scored import Scored

_ = translator(__file__)


def by_threshold(view: Callable[[float], tuple[Panel, str]], start: float = 0.5) -> Interactive:
    return Interactive(Slider("threshold", _("Threshold"), 0, 1, 0.05, start), view)


def errors_sentence(counts: Confusion) -> str:
    sentence = _(
        "Caught: {c.tp} of {c.positives} positives. "
        "False alarms: {c.fp} of {c.negatives} negatives."
    )
    return sentence.format(c=counts)


def cut_histograms(cases: Scored) -> Interactive:
    return by_threshold(lambda t: ([cases.histogram_plots(t)], errors_sentence(cases.counts(t))))


def matrix_table(counts: Confusion, notes: tuple[str, str]) -> Table:
    """The confusion matrix, with a note at the end of each row."""
    return Table(
        "lrrr",
        [
            ["", Inked(_("pred. 0"), Ink.MUTED), Inked(_("pred. 1"), Ink.MUTED), ""],
            [
                Inked(_("true 0"), Ink.CLASS_0),
                f"{_('TN')} {counts.tn}",
                f"{_('FP')} {counts.fp}",
                Inked(notes[0], Ink.ACCENT),
            ],
            [
                Inked(_("true 1"), Ink.CLASS_1),
                f"{_('FN')} {counts.fn}",
                f"{_('TP')} {counts.tp}",
                Inked(notes[1], Ink.ACCENT),
            ],
        ],
    )


def metrics_table(counts: Confusion, *own: tuple[str, str]) -> Table:
    """Precision, recall and F1, with the lab's own names and figures. Two to a row."""
    figures = [
        (_("Precision"), f"{counts.precision:.3f}"),
        (_("Recall"), f"{counts.recall:.3f}"),
        *own,
        ("F1", f"{counts.f1:.3f}"),
    ]
    cells: list[str | Inked] = []
    for name, figure in figures + [("", "")] * (len(figures) % 2):
        cells += [Inked(name, Ink.MUTED), figure]
    return Table("lrlr", [cells[n : n + 4] for n in range(0, len(cells), 4)], fills_width=False)


def flagging_sentence(counts: Confusion, threshold: float) -> str:
    if counts.flagged == 0:
        sentence = _("At {threshold:.2f} nothing is flagged: no false alarms, and no catches.")
    elif counts.flagged == counts.total:
        sentence = _("At {threshold:.2f} everything is flagged: every positive and every negative.")
    else:
        sentence = _(
            "At {threshold:.2f} the model catches {c.tp} of {c.positives} positives, and wrongly "
            "flags {c.fp} of {c.negatives} negatives."
        )
    return sentence.format(threshold=threshold, c=counts)
