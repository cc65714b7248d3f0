"""What any text of a course must do to be shown whole in 80 columns by 24 rows."""

import re
from collections.abc import Iterator, Sequence

from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.answering import Answering
from coursekit.course.contents import has_step
from coursekit.i18n import _
from tui.render import ascii
from tui.render.tex import on_one_line, set_in_rows

ROOM = Size(78, 22)
"""What the title bar, the key bar and the margins leave."""


def formula_faults(tex: str) -> Iterator[str]:
    try:
        rows = set_in_rows(tex)
    except Exception:  # TeXicode raises errors of many kinds.
        rows = []
    typed = ascii.cells(on_one_line(tex))
    if not rows or re.search(r"[?\\{}]|TeXicode|frac", "".join(rows) + typed):
        yield _("This formula cannot be set: {tex}").format(tex=tex)
    elif (width := max(map(len, rows))) > ROOM.width - 4:
        yield too_wide(width, ROOM.width - 4)


def size_faults(lines: Sequence[Strip], rows: int | None) -> Iterator[str]:
    if rows is not None and len(lines) > rows:
        message = _("This takes {rows} rows at 80x24, and {most} fit. Shorten it or split it.")
        yield message.format(rows=len(lines), most=rows)
    if (width := max((line.cell_length for line in lines), default=0)) > ROOM.width:
        yield too_wide(width, ROOM.width)


def too_wide(width: int, most: int) -> str:
    return _("This is {width} columns wide, and {most} fit.").format(width=width, most=most)


def link_faults(address: str) -> Iterator[str]:
    if not has_step(address):
        yield _("There is no step “{address}”.").format(address=address.rpartition(".")[2])


def give_each_answer(answering: Answering) -> Iterator[str]:
    """Answer with each option in turn, the right one last. Yields a fault, or "", after each."""
    if not (question := answering.question):
        return
    for number, option in sorted(enumerate(question.options), key=lambda pair: pair[1].correct):
        if question.is_numeric:
            answering.typed = option.text
            answering.submit()
        answering.choose(number)
        message = _("The answer {option} cannot be told from another.").format(option=option.text)
        yield "" if answering.explained == number else message
