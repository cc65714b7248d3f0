"""Textual's TextArea, made quick and steady. Every use of its private parts is here."""

from typing import Any, cast

from rich.text import Text
from textual import events
from textual.cache import LRUCache
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import DocumentNavigator, SyntaxAwareDocument, WrappedDocument
from tree_sitter import Language, Query

from coursekit.text import printable
from tui.terminal.keyboard import run_own_binding

_LINES_KEPT = 128


class MendedTextArea(TextArea):
    """It takes a row on the screen to be a line of the text, so lines are never wrapped."""

    # Its box never depends on its text. A scrollbar that comes or goes asks for a layout itself.
    virtual_size = Reactive(Size(0, 0), repaint=False)

    def __init__(self, text: str, syntax: Language, highlights: Query, **options: Any) -> None:
        self._syntax, self._query = syntax, highlights
        self._highlighted: set[int] = set()
        self._drawn: LRUCache[object, Strip] = LRUCache(_LINES_KEPT)
        self._is_theme_current = False
        super().__init__(text, soft_wrap=False, **options)

    def _set_document(self, text: str, language: str | None) -> None:
        # TextArea would compile the query again for each text, which takes milliseconds.
        if hasattr(self, "document"):
            self._free_tree()
        self.document = SyntaxAwareDocument(text, self._syntax)
        self.wrapped_document = WrappedDocument(self.document, tab_width=self.indent_width)
        self.navigator = DocumentNavigator(self.wrapped_document)
        self._highlight_query = self._query
        self._build_highlight_map()
        self.move_cursor((0, 0))
        self._rewrap_and_refresh_virtual_size()

    def watch(self, obj: DOMNode, *arguments: Any, **keywords: Any) -> None:
        # TextArea watches the app's theme, which never changes, and the app would keep it for ever.
        if obj is not self.app:
            super().watch(obj, *arguments, **keywords)

    def on_unmount(self) -> None:
        self._free_tree()

    def _free_tree(self) -> None:
        # The tree refers back to its document, in a cycle that Python's collector cannot see.
        vars(self.document).pop("_syntax_tree", None)

    def watch_virtual_size(self, size: Size) -> None:
        if self.is_mounted:
            self._scroll_update(size)

    def _recompute_cursor_offset(self) -> None:
        # An undo that removes the scrollbar gets here before TextArea has moved its cursor back.
        cursor = self.clamp_visitable(self.cursor_location)
        self._cursor_offset = self.wrapped_document.location_to_offset(cursor)

    def _build_highlight_map(self) -> None:
        # TextArea highlights the whole file after each key. Here a line waits until it is drawn.
        self._line_cache.clear()
        self._highlights.clear()
        self._highlighted.clear()

    def _highlight(self, rows: range) -> None:
        if self._highlighted.issuperset(rows):
            return
        new = set(rows) - self._highlighted
        self._highlighted |= new
        captures = self.document.query_syntax_tree(self._query, (rows.start, 0), (rows.stop, 0))
        for name, nodes in sorted(captures.items()):
            for (first, start), (last, end) in sorted((n.start_point, n.end_point) for n in nodes):
                for row in range(max(first, rows.start), min(last + 1, rows.stop)):
                    if row in new:
                        span = (start if first == row else 0, end if last == row else None, name)
                        self._highlights[row].append(span)

    def render_lines(self, crop: Region) -> list[Strip]:
        # TextArea sets every line again after an edit. Away from the cursor, few have changed.
        keys = self._keys_of_lines(crop)
        lines = [None if key is None else self._drawn.get(key) for key in keys]
        if missing := [y for y, line in enumerate(lines) if line is None]:
            first, end = missing[0], missing[-1] + 1
            lines[first:end] = self._set_lines(
                Region(crop.x, crop.y + first, crop.width, end - first)
            )
            for y in missing:
                if keys[y] is not None:
                    self._drawn[keys[y]] = cast(Strip, lines[y])
        return cast(list[Strip], lines)

    def _set_lines(self, crop: Region) -> list[Strip]:
        if self._is_theme_current:  # TextArea would work its styles out again for each paint.
            return super(TextArea, self).render_lines(crop)
        self._is_theme_current = True
        return super().render_lines(crop)

    def _keys_of_lines(self, crop: Region) -> list[object]:
        """All that each line's look depends on. None for those that depend on the cursor."""
        left, top = self.scroll_offset
        selection, bracket, texts = (
            self.selection,
            self._matching_bracket_location,
            self.document.lines,
        )
        frame = (left, crop.column_span, self.gutter_width, self.size, *self.get_line_filters())
        keys: list[object] = []
        rows = range(top + crop.y, top + crop.bottom)
        self._highlight(rows)
        for row in rows:
            if selection.contains_line(row) or (bracket and bracket[0] == row):
                keys.append(None)
            elif row >= len(texts):
                keys.append(frame)
            else:
                keys.append((row, texts[row], *self._highlights[row], frame))
        return keys

    def forget_lines(self) -> None:
        """For a subclass that is about to draw them differently."""
        self._drawn.clear()
        self.refresh()

    def notify_style_update(self) -> None:
        self._drawn.clear()
        self._is_theme_current = False
        super().notify_style_update()

    def get_line(self, line_index: int) -> Text:
        self._highlight(range(line_index, line_index + 1))
        return Text(printable(self.document.get_line(line_index)), end="", no_wrap=True)

    async def on_key(self, event: events.Key) -> None:
        await run_own_binding(self, event)
