"""A lesson's code example, to edit and run."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from coursekit.i18n import _
from tui.screens.workbench import Workbench
from tui.widgets.key_bar import Key


class ExampleScreen(Workbench):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", "run")]

    def compose_body(self) -> ComposeResult:
        yield from self.compose_bench()

    def on_mount(self) -> None:
        self.call_after_refresh(self.action_run)

    def crumbs(self) -> list[str]:
        return [*super().crumbs(), _("Example")]

    def editing_keys(self) -> list[Key]:
        return [Key("^r", _("run"), "ctrl+r"), Key("^z", _("undo"), "ctrl+z")]
