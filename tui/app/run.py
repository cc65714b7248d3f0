"""Runs the app in a terminal that may vanish at any moment."""

import os
import signal
import sys
import threading
from functools import partial

from coursekit.i18n import _
from coursekit.text import printable
from tui.app.course_app import ClasificaApp
from tui.terminal import key_parser

_POLL_SECONDS = 0.2
_SECONDS_TO_EXIT = 0.4


def run_in_terminal(app: ClasificaApp) -> int:
    """Returns the exit code."""
    key_parser.install(partial(app.call_soon, app.refuse_input))
    hung_up, finished = threading.Event(), threading.Event()
    if sys.platform == "win32":
        _on_closing_the_window(hung_up, finished)
    else:
        for number in (signal.SIGHUP, signal.SIGTERM):
            signal.signal(number, lambda *_: hung_up.set())
    threading.Thread(target=_watch, args=(app, hung_up, finished), daemon=True).start()
    try:
        app.run()
    finally:
        app.learner.save_drafts()
        finished.set()
    for draft in app.learner.save_drafts():
        if draft.is_in_reserve:
            print(_("Your text is held in reserve, and will be there when you come back."))
        print(_("{path} could not be saved. Here is its text:").format(path=draft.path))
        print(printable(draft.text), flush=True)
    return app.return_code or 0


if sys.platform == "win32":
    import ctypes

    _CTRL_C_EVENT, _SECONDS_TO_SAVE = 0, 3
    _handlers: list[object] = []  # Windows keeps only a pointer.

    def _on_closing_the_window(hung_up: threading.Event, finished: threading.Event) -> None:
        """Windows ends the process when its handler returns, before a signal's could run."""

        def handle(event: int) -> bool:
            if event == _CTRL_C_EVENT:
                return False
            hung_up.set()
            finished.wait(_SECONDS_TO_SAVE)
            return True

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


def _watch(app: ClasificaApp, hung_up: threading.Event, finished: threading.Event) -> None:
    """Save and leave when the terminal goes, with a signal or without one.

    This is a thread because the event loop can block for ever on writing to a dead terminal.
    """
    app.learner.reserve.set_aside()  # Here, so that the first screen does not wait for it.
    while not hung_up.wait(_POLL_SECONDS) and os.isatty(0):
        if finished.is_set():
            return
        app.learner.reserve.set_aside()  # Not only once: a full disk may have room again.
    app.learner.save_drafts()
    app.call_soon(app.exit)
    if not finished.wait(_SECONDS_TO_EXIT):
        app.learner.save_drafts()
        os._exit(0)  # The helpers leave when their sockets close.
