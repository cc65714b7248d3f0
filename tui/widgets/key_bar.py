"""The footer: the keys that work here. Clicking one presses it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip

from tui.render import theme
from tui.render.typeset import spelled
from tui.widgets.page import Page

_GAP = 2


class Key(NamedTuple):
    shown: str
    label: str
    presses: str


class KeyBar(Page):
    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; }"

    def __init__(self, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__(self._draw_keys)
        self._keys = keys
        self._ends: list[tuple[int, Key]] = []

    def _draw_keys(self, size: Size) -> list[Strip]:
        keys = [key._replace(shown=spelled(key.shown)) for key in self._keys()]
        # The last two, back and help, always stay.
        while len(keys) > 2 and sum(map(_width, keys)) - _GAP > size.width:
            del keys[-3]
        segments, self._ends, end = [], [], 0
        for key in keys:
            segments.append(Segment(key.shown, theme.ACCENT + theme.BOLD))
            segments.append(Segment(f" {key.label}" + " " * _GAP, theme.MUTED))
            end += _width(key)
            self._ends.append((end, key))
        return [Strip(segments)]

    def on_page_pressed(self, event: Page.Pressed) -> None:
        event.stop()
        key = next((key for end, key in self._ends if event.x < end), None)
        if key and not event.dragged:
            self.app.simulate_key(key.presses)


def _width(key: Key) -> int:
    return len(key.shown) + 1 + len(key.label) + _GAP
