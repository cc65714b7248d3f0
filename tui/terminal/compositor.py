"""A screen that draws only what will be seen, and lays itself out no more than it must."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import cast

from textual import events, on
from textual._compositor import Compositor, ReflowResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget


class _Compositor(Compositor):
    def reflow(self, parent: Widget, size: Size) -> ReflowResult:
        # This makes the full map. A widget that asks for its size would have it made once more.
        self._full_map_invalidated = False
        return super().reflow(parent, size)

    def _render_chops(
        self, crop: Region, is_rendered_line: Callable[[int], bool]
    ) -> Sequence[Mapping[int, Strip]]:
        """Textual's own draws every widget whole: the unchanged ones, and the covered ones too."""
        cuts = self.cuts
        chops: list[dict[int, Strip | None]] = [dict.fromkeys(row[:-1]) for row in cuts]
        # On each row, where the pieces begin that are wanted and have not been drawn.
        missing = {
            y: {start for start, end in pairwise(cuts[y]) if start < crop.right and end > crop.x}
            for y in filter(is_rendered_line, crop.line_range)
        }
        for widget, (region, clip) in self.visible_widgets.items():  # Front to back.
            seen = region.intersection(clip)
            left, right = seen.column_span
            rows = [
                y for y in seen.line_range if any(left <= x < right for x in missing.get(y, ()))
            ]
            if not rows:
                continue
            wanted = Region(left, rows[0], seen.width, rows[-1] + 1 - rows[0])
            strips = widget.render_lines(wanted.translate(-region.offset))
            for y in rows:
                edges = [cut for cut in cuts[y] if left <= cut <= right]
                parts = strips[y - rows[0]].divide([edge - left for edge in edges[1:]])
                for x, part in zip(edges, parts, strict=False):
                    if x in missing[y]:
                        missing[y].remove(x)
                        chops[y][x] = part
        return cast(Sequence[Mapping[int, Strip]], chops)


class QuickScreen(Screen[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._compositor = _Compositor()

    def _compositor_refresh(self) -> None:
        # While the app starts, Textual would draw the screen, drop it, and then show only a part.
        if self.app._batch_count:
            self.refresh()
        else:
            super()._compositor_refresh()

    async def _invoke_and_clear_callbacks(self) -> None:
        if not self.app._batch_count:  # What waits for the first paint must not come before it.
            await super()._invoke_and_clear_callbacks()

    @on(events.ScreenResume)
    def _spare_the_styles(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:  # It is new, so its styles have only just been worked out.
            event.refresh_styles = False


def update_scrollbars(widget: Widget) -> None:
    """For a new `virtual_size`. The screen is laid out again only if a scrollbar comes or goes."""
    widget._scroll_update(widget.virtual_size)
