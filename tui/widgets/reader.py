"""A page that takes the focus, and the keys that scroll a page."""

from coursekit.i18n import _
from tui.terminal.keys import Key
from tui.widgets.page import Page

_FAR = 10**6


class Reader(Page, can_focus=True):
    """Its screen puts `scroll_keys` in its table while this has the focus."""


def scroll_keys(page: Page) -> list[Key]:
    return [
        Key({"up,k": -1, "down,j": 1}, page.scroll_lines, _("scroll"), _("Scroll.")),
        Key({"pageup": -1, "pagedown,space": 1}, page.scroll_pages, help=_("A page at a time.")),
        Key({"home": -_FAR, "end": _FAR}, page.scroll_lines),
    ]
