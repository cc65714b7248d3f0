"""The code editor: Python's colours, and its habits of indentation."""

import keyword
import re
from collections import deque
from collections.abc import Callable, Iterable

import tree_sitter_python
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widgets.text_area import Selection, TextAreaTheme
from tree_sitter import Language, Query

from coursekit.i18n import _
from coursekit.sandbox.job import MAX_SOURCE_BYTES
from tui.render import theme
from tui.terminal.keys import Key, find_action
from tui.terminal.text_area import MendedTextArea
from tui.widgets.editing import comments

INDENT = 4
# No one types keys this close together. After a run of such keys, a paste may stall for longer.
_BURST_SECONDS, _PASTE_SECONDS = 0.03, 0.3
_RUN = 6
_OPENS_BLOCK = re.compile(r"[^#]*[:(\[{]\s*(#.*)?")
_ENDS_BLOCK = re.compile(r"\s*(return|pass|break|continue|raise)\b")
_ONE_INDENT = re.compile(r"^(\t| {1,4})")
_KEYWORDS = " ".join(f'"{word}"' for word in keyword.kwlist if word[0].islower())
_PYTHON = Language(tree_sitter_python.language())
_PATTERNS = f"""
[{_KEYWORDS}] @keyword
(string) @string
[(integer) (float) (true) (false) (none)] @number
(comment) @comment
(function_definition name: (identifier) @function)
(class_definition name: (identifier) @function)
(call function: [(identifier) @function (attribute attribute: (identifier) @function)])
"""
_HIGHLIGHTS = Query(_PYTHON, _PATTERNS)
_MARK = theme.WRONG + theme.BOLD
_THEME = TextAreaTheme(
    "clasifica",
    cursor_style=Style(reverse=True),
    cursor_line_style=Style(bgcolor="#262626"),
    selection_style=Style(bgcolor=theme.SELECTION),
    syntax_styles=theme.SYNTAX,
)


class Editor(MendedTextArea):
    DEFAULT_CSS = "Editor { padding: 0; scrollbar-size: 0 1; }"

    def __init__(self, text: str) -> None:
        self.marked_lines: frozenset[int] = frozenset()
        super().__init__(
            text, _PYTHON, _HIGHLIGHTS, show_line_numbers=True, compact=True, max_checkpoints=500
        )
        self.cursor_blink = False  # Blinking writes to the terminal for ever.
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self._key_times = deque([0.0], maxlen=_RUN)
        self._commented: Selection | None = None
        """The selection, if the last key was a # that commented it."""
        self.is_pasting = False
        self._burst_indents: dict[int, int] = {}
        """How far each row was indented for the learner, during this burst of keys."""

    def show(self, text: str) -> None:
        """Replace the text in one step that can be undone, leaving the cursor where it is."""
        cursor = self.cursor_location
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end)
        self.history.checkpoint()
        self.move_cursor(cursor)

    def go_to_line(self, number: int) -> None:
        """Put the cursor on a line's first character, unless it is on that line already."""
        row = min(number, self.document.line_count) - 1
        if row != self.cursor_location[0]:
            line = self.document[row]
            self.move_cursor((row, len(line) - len(line.lstrip())))

    def mark_lines(self, lines: Iterable[int]) -> None:
        """Point at these lines in the gutter, counting from 1, until the next edit."""
        if (marked := frozenset(lines)) != self.marked_lines:
            self.marked_lines = marked
            self.forget_lines()

    def update_suggestion(self) -> None:
        # TextArea calls this as part of every change of the text, an undo included.
        self.mark_lines(())

    def render_line(self, y: int) -> Strip:
        line, number = super().render_line(y), self.scroll_offset.y + y + 1
        if number not in self.marked_lines or number > self.document.line_count:
            return line
        width = self.gutter_width
        gutter = Strip([Segment(f"{number}▸ ".rjust(width), self.rich_style + _MARK)])
        return Strip.join([gutter, line.crop(width)])

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        types_on = event.key == "enter" or (event.is_printable and event.character != "#")
        if types_on and self._commented == self.selection:  # That # began a text to replace it.
            self.replace("#", *self.selection, maintain_selection_offset=False)
        self._commented = None
        self._notice_paste(event)
        is_typed = event.is_printable and (event.character != "#" or not self._selects_lines)
        if not is_typed and (action := find_action(self.key_table(), event.key)):
            event.stop()
            event.prevent_default()
            action()

    def key_table(self) -> list[Key]:
        """The editor acts on these itself, since they may be part of a paste."""
        indents = _("Indent or dedent. tab also accepts a faint name.")
        return [
            Key("enter", self.action_new_line),
            Key({"tab": False, "shift+tab": True}, self._tab, help=indents),
            Key("number_sign", self._comment_selection),
            Key({"ctrl+home": False, "ctrl+end": True}, self.action_jump),
        ]

    def _tab(self, goes_back: bool) -> None:
        if goes_back:
            self._shift_lines(right=False)
        else:
            self.action_indent()

    @property
    def _selects_lines(self) -> bool:
        return self.selection.start[0] != self.selection.end[0]

    def _notice_paste(self, event: events.Key) -> None:
        """Some terminals send a paste as keys. Its lines bring their own indentation."""
        times = self._key_times
        gap = event.time - times[-1]
        may_stall = self.is_pasting or (
            len(times) == _RUN and times[-1] - times[0] < (_RUN - 1) * _BURST_SECONDS
        )
        times.append(event.time)
        is_text = event.is_printable or event.key in ("enter", "tab")
        if not is_text or gap > (_PASTE_SECONDS if may_stall else _BURST_SECONDS):
            self.is_pasting = False
            self._burst_indents.clear()
        row, column = self.cursor_location
        if event.key in ("space", "tab") and self._burst_indents.get(row) == column:
            self.is_pasting = True
            while self._burst_indents:
                row, width = self._burst_indents.popitem()
                self.delete((row, 0), (row, width))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        room = MAX_SOURCE_BYTES - len(self.text.encode()) + len(self.selected_text.encode())
        if len(event.text.encode()) > room:
            event.prevent_default()
            refusal = _("Nothing was pasted: an answer can have at most {size} KB.")
            self.notify(refusal.format(size=MAX_SOURCE_BYTES // 1024), severity="warning")

    def action_jump(self, to_end: bool) -> None:
        self.move_cursor(self.document.end if to_end else (0, 0))

    def action_indent(self) -> None:
        if self.selection.is_empty:
            unit = self._unit()
            self.insert(unit[self.cursor_location[1] % len(unit) :])
        else:
            self._shift_lines(right=True)

    def action_comment(self) -> None:
        self.history.checkpoint()
        self._rewrite_lines(comments.toggled)
        self.history.checkpoint()

    def _comment_selection(self) -> None:
        """Typing # over several lines, which works on any keyboard."""
        self.action_comment()
        self._commented = self.selection

    def action_delete_left(self) -> None:
        row, column = self.cursor_location
        if self.selection.is_empty and column and not self.document[row][:column].strip(" "):
            self.delete((row, (column - 1) // INDENT * INDENT), (row, column))
        else:
            super().action_delete_left()

    def _unit(self) -> str:
        """Mixing tabs with spaces is an error in Python, so follow the file."""
        return "\t" if any(line.startswith("\t") for line in self.document.lines) else " " * INDENT

    def action_new_line(self) -> None:
        start, end = sorted(self.selection)
        before = self.document[start[0]][: start[1]]
        indent = before[: len(before) - len(before.lstrip())]
        if self.is_pasting:
            indent = ""
        elif _OPENS_BLOCK.fullmatch(before):
            indent += self._unit()
        elif _ENDS_BLOCK.match(before) and before.count("(") == before.count(")"):
            indent = indent.removesuffix(self._unit())
        self.replace("\n" + indent, start, end, maintain_selection_offset=False)
        self._burst_indents[start[0] + 1] = len(indent)

    def _shift_lines(self, *, right: bool) -> None:
        unit = self._unit()
        self._rewrite_lines(
            lambda old: [unit + line if right else _ONE_INDENT.sub("", line) for line in old]
        )

    def _rewrite_lines(self, change: Callable[[list[str]], list[str]]) -> None:
        """Change how the selected lines begin, keeping the selection on the same text."""
        (first, _column), (last, end_column) = sorted(self.selection)
        if last > first and end_column == 0:
            last -= 1
        old, selection = self.document.lines[first : last + 1], self.selection
        new = change(old)

        def shifted(row: int, column: int) -> tuple[int, int]:
            if not (first <= row <= last and column):
                return row, column
            return row, max(column + len(new[row - first]) - len(old[row - first]), 0)

        self.replace("\n".join(new), (first, 0), (last, len(old[-1])))
        self.selection = Selection(shifted(*selection.start), shifted(*selection.end))
