"""What is printed when the app fails."""

from rich.text import Text
from textual.app import App


class QuietCrashApp(App[None], inherit_bindings=False):
    def crash_report(self) -> str:
        """Called while the exception is being handled."""
        raise NotImplementedError

    def _fatal_error(self) -> None:
        # Textual would print pages of traceback, with the values of local variables.
        self.panic(Text(self.crash_report()))
