"""The footer: the keys that work here. Clicking one presses it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip

from tui.render import theme
from tui.render.typeset import spelled
from tui.terminal.keys import Key
from tui.widgets.page import Page

_GAP = 2


class _Button(NamedTuple):
    name: str
    label: str
    presses: str

    @property
    def width(self) -> int:
        return len(self.name) + 1 + len(self.label) + _GAP


class KeyBar(Page):
    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; }"

    def __init__(self, keys: Callable[[], Sequence[Key]], is_typing: Callable[[], bool]) -> None:
        super().__init__(self._draw_keys)
        self._keys, self._is_typing = keys, is_typing
        self._ends: list[tuple[int, str]] = []
        self._shown: object = None

    def _draw_keys(self, size: Size) -> list[Strip]:
        is_typing, keys = self._is_typing(), [key for key in self._keys() if key.label]
        shown = size.width, is_typing, [(key.keys, key.label) for key in keys]
        if shown == self._shown:  # As after nearly every key.
            return self.lines
        self._shown = shown
        buttons = [self._button(key, is_typing) for key in keys]
        # The last two, back and help, always stay.
        while len(buttons) > 2 and sum(button.width for button in buttons) - _GAP > size.width:
            del buttons[-3]
        segments, self._ends, end = [], [], 0
        for button in buttons:
            segments.append(Segment(button.name, theme.ACCENT + theme.BOLD))
            segments.append(Segment(f" {button.label}" + " " * _GAP, theme.MUTED))
            end += button.width
            self._ends.append((end, button.presses))
        return [Strip(segments)]

    def _button(self, key: Key, is_typing: bool) -> _Button:
        name = spelled(key.short_name(is_typing))
        return _Button(name, key.label, key.main_keys(is_typing)[-1])

    def on_page_pressed(self, event: Page.Pressed) -> None:
        event.stop()
        key = next((key for end, key in self._ends if event.x < end), None)
        if key and not event.dragged:
            self.app.simulate_key(key)
