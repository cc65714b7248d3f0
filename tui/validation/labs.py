"""The checks of a lab: its challenges can be met, and it is whole at the ends of its controls."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from textual.geometry import Size

from coursekit.authoring.charts import Panel, Plot, Table
from coursekit.authoring.labs import Choice, Control, LabState, TextBox, revealed_by
from coursekit.course.contents import Item
from coursekit.course.source import CourseError, blaming, line_of, read_text
from coursekit.i18n import _
from tui.render import typeset
from tui.render.plots.panel import lay_out
from tui.render.plots.tables import table_lines
from tui.validation.text import ROOM

_TASK_WIDTH, TABLES_WIDTH = 63, 39
_TEXT_ROWS = 2
_LEAST_PLOT_ROWS = 11
_RANDOM_MOVES = 20


def lab_problems(item: Item) -> Iterator[CourseError]:
    path = item.folder.path / "lab.py"
    source = read_text(path)
    with blaming(path):
        for challenge_id, fault in _challenge_faults(item):
            yield CourseError(path, line_of(source, "challenges", challenge_id), fault)
        for fault, settings in _view_faults(LabState(item.make_lab())).items():
            yield CourseError(path, line_of(source, "view"), f"{fault} {settings}")


def _challenge_faults(item: Item) -> Iterator[tuple[str, str]]:
    challenges = item.make_lab().challenges()
    for position, challenge in enumerate(challenges):
        state = LabState(item.make_lab())
        state.reveal(revealed_by(challenges[: position + 1]))
        shown = {control.key for control in state.shown_controls}
        if not shown or not challenge.solution.keys() <= shown:
            yield challenge.id, _("The challenge's `needs` leave out a control of its solution.")
        if challenge.is_met(state.settings):
            yield challenge.id, _("The challenge is already met when the lab opens.")
        for key, value in challenge.solution.items():
            state.set(key, value)
        if not challenge.is_met(state.settings):
            yield challenge.id, _("The challenge's `solution` does not meet it.")
        if state.revealed is not None:
            yield from ((challenge.id, fault) for fault in _faults_of(state))
        for text in (challenge.task, challenge.takeaway, *challenge.hints):
            if len(typeset.plain(text, _TASK_WIDTH)) > _TEXT_ROWS:
                yield challenge.id, _("This takes more than two lines: {text}").format(text=text)


def _view_faults(state: LabState) -> dict[str, str]:
    """Each fault, with the first settings that show it."""
    faults: dict[str, str] = {}
    moves = [(n, end) for n, c in enumerate(state.controls) for end in range(len(ends_of(c)))]
    for position, end in moves + Random(0).choices(moves, k=_RANDOM_MOVES):
        ends = ends_of(control := state.controls[position])
        state.set(control.key, ends[end % len(ends)])
        for challenge in state.lab.challenges():
            challenge.is_met(state.settings)
        for fault in _faults_of(state):
            faults.setdefault(fault, str(state.settings))
    return faults


def ends_of(control: Control) -> list[Any]:
    if isinstance(control, TextBox):
        return ["", "zzz [b] ñ 漢字 " * 20, control.default]
    if isinstance(control, Choice):
        return list(range(len(control.options)))
    return [control.low, control.high, control.default]


def room_for_plots(state: LabState) -> Size:
    """What the controls, the tables, the sentence and the challenge leave."""
    boxes = sum(isinstance(control, TextBox) for control in state.shown_controls)
    tables = table_lines(state.view().tables, TABLES_WIDTH)
    desk = max(len(tables), len(state.shown_controls) - boxes)
    return Size(ROOM.width, ROOM.height - 2 * _TEXT_ROWS - boxes - desk)


def _faults_of(state: LabState) -> Iterator[str]:
    view = state.view()
    tables = table_lines(view.tables, TABLES_WIDTH)
    plots = room_for_plots(state)
    if len(typeset.plain(view.sentence, ROOM.width)) > _TEXT_ROWS:
        yield _("The sentence takes more than two lines.")
    if plots.height < _LEAST_PLOT_ROWS or any(row.cell_length > TABLES_WIDTH for row in tables):
        yield _("The controls and tables do not fit 80x24.")
    elif not panel_fits(view.panel, plots):
        yield _("The plots do not fit 80x24.")
    if re.search(r"\b(nan|inf)\b", view.sentence + "".join(row.text for row in tables)):
        yield _("A figure is shown as nan or inf.")


def panel_fits(panel: Panel, room: Size) -> bool:
    for place in lay_out(panel, *room):
        lines, figure, region = place.lines(), place.figure, place.region
        if (
            not 0 < len(lines) <= region.height
            or max(line.cell_length for line in lines) > region.width
            or (isinstance(figure, Table) and region.bottom > room.height)
            or (isinstance(figure, Plot) and figure.chart.title not in lines[0].text)
        ):
            return False
    return True
