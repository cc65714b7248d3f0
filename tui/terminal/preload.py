"""Loads what later screens need while the first one is being read."""

import importlib
import sys
from collections.abc import Sequence

from textual.app import App

from tui.terminal import garbage

_PAUSE_SECONDS = 0.3


def preload(app: App[None], modules: Sequence[str]) -> None:
    """One at a time, each after a pause, so that keys get in between."""

    # In a room all are loaded already, and one collection is enough.
    modules = [name for name in modules if name not in sys.modules] or modules[:1]

    def load_first() -> None:
        importlib.import_module(modules[0])
        if not app.is_headless:
            garbage.collect_often()
        if modules[1:]:
            preload(app, modules[1:])

    app.set_timer(_PAUSE_SECONDS, load_first)
