"""The learner's function, drawn over the reference."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.draft import Draft
from coursekit.course.exercise import Exercise
from coursekit.grading.picture import Drawing
from coursekit.i18n import _
from tui.render import theme, typeset
from tui.render.plots.panel import render_panel
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.page import Page

_CAPTION_ROWS = 2


class PictureScreen(Subscreen):
    DEFAULT_CSS = "#picture { margin: 0 1; }"

    def __init__(self, exercise: Exercise, draft: Draft, closing_keys: str) -> None:
        super().__init__()
        self._closing_keys = closing_keys
        self._exercise = exercise
        self._drawing = Drawing(self.app.sandbox, exercise, draft.source, draft.path)
        self._is_finished = False

    def compose_body(self) -> ComposeResult:
        yield Page(self._draw, id="picture")

    def on_mount(self) -> None:
        self._await_result()

    def on_unmount(self) -> None:
        self._drawing.cancel()

    def crumbs(self) -> list[str]:
        return [self._exercise.title, _("Plot")]

    def keys(self) -> list[Key]:
        return [Key(self._closing_keys, self.action_back), self.back_key(_("back to the code"))]

    @work
    async def _await_result(self) -> None:
        await asyncio.to_thread(self._drawing.finish)
        self._is_finished = True
        self.redraw()

    def _draw(self, size: Size) -> list[Strip]:
        if not self._is_finished:
            return typeset.plain(_("Running…"), size.width, theme.MUTED)
        panel, caption = self._drawing.comparison()
        title = typeset.plain(self._exercise.text.picture, size.width, theme.BOLD)
        plot = render_panel(panel, size.width, size.height - len(title) - _CAPTION_ROWS)
        return title + plot + typeset.plain(caption, size.width)
