"""A page that takes the focus, so that the keyboard can scroll it."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.widgets.page import Page


class Reader(Page, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "lines(-1)"),
        Binding("down,j", "lines(1)"),
        Binding("pageup", "pages(-1)"),
        Binding("pagedown,space", "pages(1)"),
        Binding("home", "scroll_home"),
        Binding("end", "scroll_end"),
    ]

    def action_lines(self, count: int) -> None:
        self.scroll_lines(count)

    def action_pages(self, count: int) -> None:
        self.scroll_pages(count)
