from collections.abc import Iterator, Sequence

import numpy as np

from coursekit.authoring.charts import Panel, Table
from coursekit.authoring.ink import Ink, Inked
from coursekit.i18n import translator
from engine.bayes import posterior

_ = translator(__file__)

COUNTS = np.array([[12, 8], [4, 76]])
"""Spam, then wanted. In each row: those that say "free", then those that do not."""


def values() -> Iterator[tuple[str, float]]:
    joint = COUNTS / COUNTS.sum()
    spam, free, both = joint[0].sum(), joint[:, 0].sum(), joint[0, 0]
    yield "spam", spam
    yield "both", both
    yield "if_independent", spam * free
    yield "free_given_spam", both / spam
    yield "spam_given_free", both / free
    yield "rain_given_late", posterior(np.array([0.3, 0.7]), np.array([[0.5, 0.1]]))[0, 0]


def given_spam() -> Panel:
    """The table with one row lit, and the division that it gives."""

    def row(name: str, counts: list[int], ink: Ink) -> list[Inked]:
        return [Inked(str(text), ink) for text in (name, *counts, sum(counts))]

    spam, wanted = COUNTS.tolist()
    rows: list[Sequence[str | Inked]] = [
        ["", _('says "free"'), _("does not"), _("all")],
        row("› spam", spam, Ink.ACCENT),
        row("  " + _("wanted"), wanted, Ink.MUTED),
        row("  " + _("all"), COUNTS.sum(axis=0).tolist(), Ink.MUTED),
    ]
    working = f"{_('P(free∣spam)')} = {spam[0]} / {sum(spam)} = {spam[0] / sum(spam):g}"
    return [[Table("lrrr", rows), Table("l", [[""], [Inked(working, Ink.ACCENT)]])]]


PICTURES = {"given": given_spam}
