"""The sizes of window that the app works in, and the classes that styles know them by."""

from textual import events
from textual.geometry import Size

from tui.terminal.keyboard import KeyboardApp

SMALLEST_WINDOW = Size(80, 20)
LARGEST_WINDOW = Size(500, 200)


class WindowedApp(KeyboardApp, inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-thin"), (SMALLEST_WINDOW.width, "-narrow"), (136, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-flat"), (SMALLEST_WINDOW.height, "-short"), (30, "-tall")]  # noqa: RUF012

    def size_classes(self) -> list[str]:
        """The breakpoints that hold now: one for the width and one for the height."""
        sides = (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS)
        return [
            [name for start, name in breakpoints if start <= length][-1]
            for length, breakpoints in zip(self.size, sides, strict=True)
        ]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):  # A larger window is left partly blank.
            event.size = event.virtual_size = event.container_size = Size(
                *map(min, event.size, LARGEST_WINDOW)
            )
        is_hidden = (
            self.size.width < SMALLEST_WINDOW.width or self.size.height < SMALLEST_WINDOW.height
        )
        if is_hidden and isinstance(event, events.Key | events.Paste):
            # Behind the notice, a key could change work that the learner cannot see.
            if isinstance(event, events.Key) and event.key in (
                "ctrl+q",
                "ctrl+c",
                "shift+f12",
                "q",
            ):
                await self.action_quit()
        else:
            await super().on_event(event)
