"""The pieces that a report is made of, for the screen and for printing alike."""

from collections.abc import Iterable
from typing import NamedTuple

from coursekit.authoring.charts import Table
from coursekit.authoring.ink import Ink, Inked

Part = Inked | Table


class Section(NamedTuple):
    title: str
    parts: list[Part]


def said(text: str) -> Inked:
    return Inked(text, Ink.TEXT)


def muted(text: str) -> Inked:
    return Inked(text, Ink.MUTED)


def warned(notes: Iterable[str]) -> list[Inked]:
    return [Inked(note, Ink.CLASS_1) for note in notes]


def table(headings: list[str], rows: Iterable[Iterable[str | Inked]], align: str = "l") -> Table:
    """The columns beyond those that `align` gives are set to the right."""
    cells = [list(row) for row in [map(muted, headings), *rows]]
    return Table(align.ljust(len(headings), "r"), cells, fills_width=False)
