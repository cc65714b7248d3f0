"""A single line to type in: Textual's Input, and a row that puts a label before it."""

from collections.abc import Callable, Collection

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widgets import Input

from coursekit.text import printable
from tui.render import theme
from tui.terminal.keyboard import run_own_binding
from tui.widgets.page import Page


class TextField(Input):
    """`on_edit` is called at once, so the next key in the screen's table finds it done."""

    DEFAULT_CSS = f"""
    TextField, TextField:focus {{ width: 1fr; background: $panel; background-tint: transparent; }}
    TextField > .input--cursor {{ background: $panel; color: $foreground; text-style: reverse; }}
    TextField > .input--selection {{ background: {theme.SELECTION}; color: $foreground; }}
    """

    # Its box never changes with its text, so a key need not lay the screen out again.
    virtual_size = Reactive(Size(0, 0))

    def __init__(
        self, on_edit: Callable[[str], object], most_characters: int, text: str = ""
    ) -> None:
        self._on_edit, self._reported = on_edit, text
        self.passed_on: Collection[str] = ()
        """Characters' keys, such as "space", that are left to the screen's table."""
        super().__init__(text, max_length=most_characters, compact=True, select_on_focus=False)
        self.cursor_blink = False  # Blinking writes to the terminal for ever.

    def show(self, text: str) -> None:
        """Set the text, with no call to `on_edit`."""
        if text != self.value:
            self._reported = text
            self.value = text
            self.cursor_position = len(text)

    def watch_value(self, text: str) -> None:
        if text != self._reported:
            self._reported = text
            self._on_edit(text)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return key not in self.passed_on and super().check_consume_key(key, character)

    async def on_key(self, event: events.Key) -> None:
        await run_own_binding(self, event)

    def on_paste(self, event: events.Paste) -> None:
        # Input would keep only the first line, and nothing at all of a text that is too long.
        event.stop()
        event.prevent_default()
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        line = " ".join(printable(event.text).replace("\t", " ").splitlines())
        self.replace(line[:room], *sorted(self.selection))


class LabelledField(Horizontal):
    DEFAULT_CSS = """
    LabelledField { height: 1; }
    LabelledField > Page { width: auto; height: 1; }
    """

    def __init__(self, label: Callable[[], str], field: TextField) -> None:
        super().__init__()
        self.field = field
        self._label, self._label_page = label, Page(self._draw_label)

    def compose(self) -> ComposeResult:
        self._fit_label()
        yield self._label_page
        yield self.field

    def _fit_label(self) -> None:
        self._label_page.styles.width = cell_len(self._label()) + 3

    def _draw_label(self, size: Size) -> list[Strip]:
        self._fit_label()  # It may have changed, or its language.
        if self.screen.focused is self.field:
            return [Strip([Segment(f"› {self._label()}", theme.ACCENT)])]
        return [Strip([Segment(f"  {self._label()}", theme.MUTED)])]
