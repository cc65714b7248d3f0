"""The row of ticks and crosses, kept up to date by quiet checks while the learner pauses."""

import asyncio
from collections.abc import Callable

from textual import work
from textual.geometry import Size
from textual.strip import Strip

from coursekit.course.exercise import Exercise
from coursekit.grading.attempt import QuietCheck
from coursekit.grading.verdict import Mark
from tui.widgets.feedback import mark_lines
from tui.widgets.page import Page

PAUSE_SECONDS = 0.7


class Marks(Page):
    def __init__(self, exercise: Exercise, start_quiet_check: Callable[[], QuietCheck]) -> None:
        super().__init__(self._draw_marks, id="marks")
        self._exercise, self._start_quiet_check = exercise, start_quiet_check
        self._group_ids = _group_ids(exercise)
        self.states: list[bool | None] = [None] * len(self._group_ids)
        self._pause: asyncio.TimerHandle | None = None
        self._attempt: QuietCheck | None = None

    def on_unmount(self) -> None:
        self.cancel()

    def show(self, marks: tuple[Mark, ...]) -> None:
        self.states = [mark.passed for mark in marks]
        self.redraw()

    def check_after_pause(self) -> None:
        self.cancel()
        # Textual's timer is a task of its own, and each key would start and cancel one.
        self._pause = asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._check_quietly)

    def postpone(self) -> None:
        """The learner is busy again, so a check that is due or running starts over."""
        if self._pause:
            self.check_after_pause()

    def cancel(self) -> None:
        if self._pause:
            self._pause.cancel()
        if self._attempt:
            self._attempt.cancel()
        self._pause = self._attempt = None

    @work
    async def _check_quietly(self) -> None:
        attempt = self._attempt = self._start_quiet_check()
        marks = await asyncio.to_thread(attempt.marks)
        if attempt is self._attempt:
            self._pause = self._attempt = None
            self.show(marks)
            await asyncio.to_thread(attempt.prepare_to_explain)

    def _draw_marks(self, size: Size) -> list[Strip]:
        words, groups = self._exercise.text.groups, zip(self._group_ids, self.states, strict=False)
        return mark_lines([Mark(words[id].name, state) for id, state in groups], size.width)


def _group_ids(exercise: Exercise) -> list[str]:
    """Our exercises have words for each group in order, so they can open without numpy."""
    if exercise.folder.is_built_in:
        return list(exercise.text.groups)
    from coursekit.grading.reference import reference_for

    return [group.id for group in reference_for(exercise).groups]
