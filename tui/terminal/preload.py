"""Loads what later screens need while the first one is being read."""

import gc
import importlib
from collections.abc import Sequence

from textual.app import App

_PAUSE_SECONDS = 0.3
_SLOW_IMPORTS = (
    "tui.render.markup",
    "numpy",
    "tui.screens.labs.screen",
    "tui.screens.lesson",
    "tui.screens.exercise",
    "coursekit.grading.judge",
)


def preload(app: App[None], modules: Sequence[str] = _SLOW_IMPORTS) -> None:
    """One at a time, each after a pause, so that keys get in between."""

    def load_first() -> None:
        importlib.import_module(modules[0])
        if not app.is_headless:
            _collect_often()
        if modules[1:]:
            preload(app, modules[1:])

    app.set_timer(_PAUSE_SECONDS, load_first)


def _collect_often() -> None:
    # A closed screen is a knot of cycles, which only a full collection frees. Those are made
    # frequent, and quick: what has been loaded stays for good, so it is left out.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 1, 1)
