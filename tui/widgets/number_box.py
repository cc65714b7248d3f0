"""Where a numeric question is answered: a text field that lies over one row of the page."""

from collections.abc import Callable

from textual import events

from tui.widgets.page import Page
from tui.widgets.text_field import TextField

# Far past what can be worked out, so that a long text is refused with a reason, and never cut.
_MOST_CHARACTERS = 1000
_PROMPT_WIDTH = 2
_MOVES = ("left", "right", "home", "end")


class NumberBox(TextField):
    # In the page's own layer, it would take a row from the page.
    DEFAULT_CSS = """
    NumberBox, NumberBox:focus { display: none; layer: box; position: absolute; width: 48; }
    """

    def __init__(self, on_edit: Callable[[str], object]) -> None:
        super().__init__(on_edit, _MOST_CHARACTERS)
        self.can_focus = False
        self._was_moving = False

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        self._was_moving = event.key in _MOVES

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """While it is empty, the keys that begin no calculation are still the screen's."""
        if key == "right" and self.cursor_at_end and not self._was_moving:
            return False  # It goes on, unless the cursor has only overshot.
        if key in (*_MOVES, "space", "question_mark"):
            return bool(self.value)
        return super().check_consume_key(key, character)

    def open(self, text: str) -> None:
        self.display = self.can_focus = True
        self.show(text)
        self.screen.set_focus(self, scroll_visible=False)

    def close(self) -> None:
        if self.screen.focused is self:
            self.screen.set_focus(None)
        self.display = self.can_focus = False

    def lie_over(self, page: Page, row: int) -> None:
        """Out of view it moves off the screen, since hiding it would take its focus away."""
        area, y = page.scrollable_content_region, row - page.scroll_offset.y
        origin = self.screen.scrollable_content_region.offset
        top = area.y - origin.y + y if page.shows(row) else -self.screen.size.height
        self.offset = (area.x - origin.x + _PROMPT_WIDTH, top)
