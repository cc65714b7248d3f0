"""The editor, with a faint completion after the cursor and a hint for the line beneath it."""

from dataclasses import dataclass

from rich.text import Text
from textual.message import Message

from tui.render import theme
from tui.widgets.editing import library
from tui.widgets.editing.completion import completions
from tui.widgets.editing.source import Source
from tui.widgets.editor import Editor

LONGEST_ASSISTED = 20_000
"""Characters. The text is read again after each key."""
_MOST_NAMES = 5


class AssistedEditor(Editor):
    DEFAULT_CSS = "AssistedEditor .text-area--suggestion { color: #808080; }"

    @dataclass
    class HintChanged(Message):
        hint: Text

    def __init__(self, text: str) -> None:
        self._hint = Text()
        self._typed_to: tuple[int, int] | None = None
        self._is_assist_due = False
        super().__init__(text)

    def update_suggestion(self) -> None:
        super().update_suggestion()
        self._typed_to = self.cursor_location if self.is_mounted else None
        self.assist_soon()

    def watch_selection(self) -> None:
        self.suggestion = ""
        self.assist_soon()

    def action_indent(self) -> None:
        if self._is_assist_due:  # It came in one burst with the letters.
            self._assist()
        if self.suggestion:
            self.insert(self.suggestion)
        else:
            super().action_indent()

    def action_cursor_right(self, select: bool = False) -> None:
        self.suggestion = ""  # TextArea would accept it. Only tab does.
        super().action_cursor_right(select)

    def assist_soon(self) -> None:
        """After the keys that are waiting, so that a burst of them is never slowed."""
        if self.is_mounted and not self._is_assist_due:
            self._is_assist_due = True
            self.call_later(self._assist)

    def _assist(self) -> None:
        self._is_assist_due = False
        if self._typed_to != self.cursor_location:
            self._typed_to = None  # Moving about the file offers nothing.
        self.suggestion, hint = self._offer()
        if hint != self._hint:
            self._hint = hint
            self.post_message(self.HintChanged(hint))

    def _offer(self) -> tuple[str, Text]:
        lines, (row, column) = self.document.lines, self.cursor_location
        text = "\n".join(lines)
        if len(text) > LONGEST_ASSISTED or not self.selection.is_empty or self.is_pasting:
            return "", Text()
        source = Source.read(text, sum(len(line) + 1 for line in lines[:row]) + column)
        endings = completions(source) if self._typed_to else []
        # The signature stays while its arguments are typed: the line would flicker otherwise.
        if found := library.signature(source):
            hint = Text.assemble((found.call, theme.CODE), "  ", (found.help, theme.MUTED))
        elif endings:
            begun = source.name_at_cursor.rpartition(".")[2]
            first, *others = (begun + ending for ending in endings[:_MOST_NAMES])
            hint = Text.assemble(("tab ", theme.ACCENT), (first, theme.TEXT))
            hint.append("".join(f"  {name}" for name in others), theme.MUTED)
        else:
            hint = Text()
        return endings[0] if endings else "", hint
