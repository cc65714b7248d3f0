"""A lesson's code example, to edit and run."""

from textual.app import ComposeResult

from coursekit.i18n import _
from tui.screens.code import CodeScreen
from tui.terminal.keys import Key


class ExampleScreen(CodeScreen):
    def compose_body(self) -> ComposeResult:
        yield from self.compose_editor()

    def on_mount(self) -> None:
        self.call_after_refresh(self.action_run)

    def crumbs(self) -> list[str]:
        return [*super().crumbs(), _("Example")]

    def editing_keys(self) -> list[Key]:
        undo = Key("ctrl+z", self.editor.undo, _("undo"))
        return [self.run_key("ctrl+r,f5,ctrl+g"), self.debugging.key(), undo]
