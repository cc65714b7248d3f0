"""Acts on keys in the order in which they were pressed.

Textual gives each widget a queue, and sends a bound key through several of them. When keys arrive
in a burst, as they do over SSH, later ones overtake it, and may reach the wrong screen.
"""

import asyncio
import inspect
import weakref
from collections.abc import Sequence

from textual import events
from textual.widget import Widget

from tui.terminal.keys import Key, find_action
from tui.terminal.painter import PaintingApp


class KeyboardApp(PaintingApp, inherit_bindings=False):
    """A character goes to the text widget in focus. Other keys go to the table of keys first."""

    _ready_screen: weakref.ref[Widget] | None = None
    _has_sent_input = False

    def key_table(self) -> Sequence[Key]:
        """The keys that work now."""
        raise NotImplementedError

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            await self._await_screen()
            if isinstance(event, events.Key) and await self._run_from_table(event):
                return
            self._has_sent_input = True
        await super().on_event(event)

    async def _await_screen(self) -> None:
        """A new one may not have been composed, or set its focus. It may also open another."""
        while not self._ready_screen or self._ready_screen() is not self.screen:
            self._ready_screen = weakref.ref(self.screen)
            await _catch_up(self.screen)

    async def _run_from_table(self, event: events.Key) -> bool:
        target = self.focused or self.screen
        if self.focused and target.check_consume_key(event.key, event.character):
            return False
        if self._has_sent_input:
            self._has_sent_input = False
            await _catch_up(target)
            await self._await_screen()
            target = self.focused or self.screen
        action = find_action(self.key_table(), event.key)
        if action is None or target.check_consume_key(event.key, event.character):
            return False
        result = action()
        if inspect.iscoroutine(result):
            await result
        return True


async def run_own_binding(widget: Widget, event: events.Key) -> None:
    """For a text widget's `on_key`: a backspace must not wait while later letters go in."""
    for binding in widget._bindings.key_to_bindings.get(event.key, []):
        if await widget.app.run_action(binding.action, widget):
            event.stop()
            event.prevent_default()
            return


async def _catch_up(widget: Widget) -> None:
    """Wait until it has handled what is in its queue, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    # Textual inspects each callback, and to inspect a built-in one copies all of sys.modules.
    if widget.call_later(lambda: reached.set_result(None)):
        await asyncio.wait([reached, widget.task], return_when=asyncio.FIRST_COMPLETED)
