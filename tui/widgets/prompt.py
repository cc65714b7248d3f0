"""A line of Python to type, under what the earlier ones gave."""

import asyncio
from collections.abc import Callable

from rich.segment import Segment
from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from coursekit.tutor.debugger import wording
from coursekit.tutor.debugger.prompt import LONGEST_LINE, Entry, Prompt
from tui.render import theme, typeset
from tui.terminal.keys import Key
from tui.widgets.feedback import with_code
from tui.widgets.page import Page
from tui.widgets.text_field import TextField

_SIGN = ">>> "
_MOST_SHOWN = 50
_PATIENCE_SECONDS = 0.15


class PromptPanel(Vertical):
    DEFAULT_CSS = """
    PromptPanel Horizontal { height: 1; }
    PromptPanel #sign { width: 4; }
    PromptPanel #transcript { height: 1fr; }
    """

    def __init__(
        self,
        prompt: Prompt,
        history: list[str],
        position: Callable[[], int | None],
        on_change: Callable[[], object],
    ) -> None:
        """It adds to `history`. Lines wait until `is_ready` is set."""
        super().__init__()
        self._prompt, self._history = prompt, history
        self._position, self._on_change = position, on_change
        self.is_ready = asyncio.Event()
        self.field = TextField(self._edited, LONGEST_LINE)
        self._transcript = Page(self._draw_transcript, id="transcript")
        self._turn = asyncio.Lock()
        self._recalled, self._unsent = len(history), ""
        self._lines_back = 0
        self._was_empty, self._overflows = True, False
        self._drawn: dict[tuple[Entry, int], list[Strip]] = {}
        self.is_busy = False
        """Whether a line is taking long enough to say so."""

    def compose(self) -> ComposeResult:
        yield self._transcript
        with Horizontal():
            yield Page(lambda size: [Strip([Segment(_SIGN, theme.ACCENT)])], id="sign")
            yield self.field

    def keys(self) -> list[Key]:
        pages = {"pageup": 1, "pagedown": -1}
        scroll = Key(pages, self.scroll_back, _("scroll"), _("Scroll the results."))
        return [
            Key("ctrl+c", self.interrupt, _("stop")).in_bar_if(self.is_busy),
            Key("enter", self.submit, _("evaluate"), _("Evaluate the line.")),
            Key({"up": -1, "down": 1}, self.recall, _("history"), _("Bring back an earlier line.")),
            scroll.in_bar_if(self._overflows),
        ]

    def on_unmount(self) -> None:
        self._prompt.close()

    def language_changed(self) -> None:
        self._drawn.clear()

    @work
    async def prepare(self) -> None:
        async with self._turn:
            await self.is_ready.wait()
            await asyncio.to_thread(self._prompt.prepare, self._position())

    def submit(self) -> None:
        if text := self.field.value.strip():
            if self._history[-1:] != [text]:
                self._history.append(text)
            self._prompt.entries.append(entry := Entry(text))
            self._recalled, self._lines_back = len(self._history), 0
            self._evaluate(entry, self._position())
            self._show("")

    def interrupt(self) -> None:
        if self._turn.locked():
            self._prompt.close()
        else:
            self._show("")

    def recall(self, by: int) -> None:
        if self._recalled == len(self._history):
            self._unsent = self.field.value
        self._recalled = max(min(self._recalled + by, len(self._history)), 0)
        self._show([*self._history, self._unsent][self._recalled])

    def scroll_back(self, pages: int) -> None:
        self._lines_back = max(self._lines_back + pages * (self._transcript.room.height - 1), 0)
        self._transcript.redraw()

    def _show(self, text: str) -> None:
        self.field.show(text)
        self._edited(text)

    def _edited(self, text: str) -> None:
        if self._was_empty != (not text):
            self._was_empty = not text
            self._on_change()
            if text:
                self.prepare()

    @work
    async def _evaluate(self, entry: Entry, position: int | None) -> None:
        async with self._turn:
            await self.is_ready.wait()
            pending = asyncio.create_task(asyncio.to_thread(self._prompt.evaluate, entry, position))
            await asyncio.wait([pending], timeout=_PATIENCE_SECONDS)
            if not pending.done():
                self._set_busy(True)
                await pending
            self._set_busy(False)

    def _set_busy(self, is_busy: bool) -> None:
        self.is_busy = is_busy
        self._transcript.redraw()
        self._on_change()

    def _draw_transcript(self, size: Size) -> list[Strip]:
        entries = self._prompt.entries[-_MOST_SHOWN:]
        lines = [line for entry in entries for line in self._entry_lines(entry, size.width)]
        if self.is_busy:
            lines += typeset.plain(_("Running…"), size.width, theme.MUTED)
        if not lines:
            advice = _("Type a variable's name, or any line of Python. Your file is not changed.")
            lines = typeset.plain(advice, size.width, theme.MUTED)
        self._overflows = len(lines) > size.height
        self._lines_back = min(self._lines_back, max(len(lines) - size.height, 0))
        shown = lines[: len(lines) - self._lines_back][-size.height :]
        return [typeset.BLANK] * (size.height - len(shown)) + shown

    def _entry_lines(self, entry: Entry, width: int) -> list[Strip]:
        if lines := self._drawn.get((entry, width)):
            return lines
        has_ended = entry.result is not None
        output, problems = wording.reply(entry, self._prompt.debugger.job)
        typed = typeset.plain(entry.text, width - len(_SIGN), theme.CODE)
        lines = typeset.hang(typed, _SIGN, theme.FAINT)
        lines += typeset.plain(output, width) if output else []
        lines += problem_lines(problems, width)
        if has_ended:
            self._drawn[entry, width] = lines
        return lines


def problem_lines(problems: list[str], width: int) -> list[Strip]:
    """An error as Python gave it, and then what it means."""
    lines = typeset.plain(problems[0], width, theme.WRONG) if problems else []
    return lines + [
        line for words in problems[1:] for line in typeset.lines(with_code(words), width)
    ]
