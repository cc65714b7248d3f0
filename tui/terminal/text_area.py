"""Textual's TextArea, made quick and steady. Every use of its private parts is here."""

from typing import Any

from rich.text import Text
from textual import events
from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.strip import Strip
from textual.widgets import TextArea
from tree_sitter import Language, Query

from coursekit.text import printable
from tui.terminal.keyboard import run_own_binding

_LINES_KEPT = 128


class MendedTextArea(TextArea):
    """It takes a row on the screen to be a line of the text, so lines are never wrapped."""

    def __init__(self, text: str, **options: Any) -> None:
        self._query: Query | None = None
        self._highlighted: set[int] = set()
        self._drawn: LRUCache[object, Strip] = LRUCache(_LINES_KEPT)
        super().__init__(text, soft_wrap=False, **options)

    def set_syntax(self, name: str, language: Language, highlights: Query) -> None:
        """TextArea would compile the query again for each editor, which takes milliseconds."""
        self._query = highlights
        self.register_language(name, language, "")
        self.language = name

    def _set_document(self, text: str, language: str | None) -> None:
        super()._set_document(text, language)
        self._highlight_query = self._query

    def watch(self, obj: DOMNode, *arguments: Any, **keywords: Any) -> None:
        # TextArea watches the app's theme, which never changes, and the app would keep it for ever.
        if obj is not self.app:
            super().watch(obj, *arguments, **keywords)

    def on_unmount(self) -> None:
        # The tree refers back to its document, in a cycle that Python's collector cannot see.
        vars(self.document).pop("_syntax_tree", None)

    def _recompute_cursor_offset(self) -> None:
        # An undo that removes the scrollbar gets here before TextArea has moved its cursor back.
        cursor = self.clamp_visitable(self.cursor_location)
        self._cursor_offset = self.wrapped_document.location_to_offset(cursor)

    def _build_highlight_map(self) -> None:
        # TextArea highlights the whole file after each key. Here a line waits until it is drawn.
        self._line_cache.clear()
        self._highlights.clear()
        self._highlighted.clear()

    def _highlight(self, row: int) -> None:
        if self._highlight_query is None or row in self._highlighted:
            return
        self._highlighted.add(row)
        captures = self.document.query_syntax_tree(self._highlight_query, (row, 0), (row + 1, 0))
        for name, nodes in captures.items():
            for (first, start), (last, end) in ((n.start_point, n.end_point) for n in nodes):
                if first <= row <= last:
                    span = (start if first == row else 0, end if last == row else None, name)
                    self._highlights[row].append(span)

    def render_line(self, y: int) -> Strip:
        # TextArea sets every line again after an edit. Away from the cursor, few have changed.
        left, top = self.scroll_offset
        row, bracket = top + y, self._matching_bracket_location
        is_marked = self.selection.contains_line(row) or (bracket and bracket[0] == row)
        if is_marked or row >= self.document.line_count:
            return super().render_line(y)
        self._highlight(row)
        frame = (left, self.gutter_width, self.outer_size)
        key = (row, self.document[row], *self._highlights[row], frame)
        if key not in self._drawn:
            self._drawn[key] = super().render_line(y)
        return self._drawn[key]

    def notify_style_update(self) -> None:
        self._drawn.clear()
        super().notify_style_update()

    def get_line(self, line_index: int) -> Text:
        self._highlight(line_index)
        return Text(printable(self.document.get_line(line_index)), end="", no_wrap=True)

    async def on_key(self, event: events.Key) -> None:
        await run_own_binding(self, event)
