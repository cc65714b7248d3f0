"""A row under the editor that finds a text in it, as the text is typed."""

from bisect import bisect_left

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip
from textual.widgets.text_area import Selection

from coursekit.i18n import _
from tui.render import theme, typeset
from tui.terminal.keys import Key
from tui.widgets.editing import search
from tui.widgets.editor import Editor
from tui.widgets.page import Page
from tui.widgets.text_field import LabelledField, TextField

FIND_KEYS = "ctrl+f,shift+f8"
_MOST_CHARACTERS = 200


class FindBar(LabelledField):
    DEFAULT_CSS = """
    FindBar { display: none; }
    FindBar > #count { width: 18; padding-left: 1; }
    """

    def __init__(self, editor: Editor) -> None:
        super().__init__(lambda: _("Find"), TextField(lambda _text: self._go(0), _MOST_CHARACTERS))
        self._editor, self._count = editor, ""
        self._count_page = Page(self._draw_count, id="count")

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._count_page

    def keys(self) -> list[Key]:
        steps = {"up": -1, f"down,enter,{FIND_KEYS}": 1}
        return [
            Key(steps, self._go, _("previous or next"), _("Go to the previous or next match.")),
            Key("escape", self.close, _("back to the code"), _("Go back.")),
        ]

    def open(self) -> None:
        """With the selected text, or else the last one, which typing replaces."""
        selected = self._editor.selected_text
        if selected and "\n" not in selected:
            self.field.show(selected[:_MOST_CHARACTERS])
        self.display = True
        self.screen.set_focus(self.field)
        self.field.select_all()
        self._go(0)

    def close(self) -> None:
        self.display = False
        self.screen.set_focus(self._editor)

    def on_descendant_blur(self) -> None:
        if self.screen.focused not in (self.field, None):  # None: the window lost the focus.
            self.display = False

    def _go(self, by: int) -> None:
        editor, wanted = self._editor, self.field.value
        found = search.matches(editor.document.lines, wanted)
        start = min(editor.selection)
        if found:
            number = (bisect_left(found, start) + by) % len(found)
            row, column = found[number]
            editor.selection = Selection((row, column), (row, column + len(wanted)))
            self._count = f"{number + 1}/{len(found)}"
        elif wanted:
            editor.move_cursor(start)
            self._count = _("not found")
        else:
            self._count = ""
        self._count_page.redraw()

    def _draw_count(self, size: Size) -> list[Strip]:
        return typeset.plain(self._count, size.width, theme.MUTED)
