"""Runs the app in a terminal that may vanish at any moment."""

import codecs
import contextlib
import os
import signal
import threading
from functools import partial

from textual.drivers import linux_driver

from tui.app import ClasificaApp

_POLL_SECONDS = 0.2
_SECONDS_TO_EXIT = 0.4


def run_in_terminal(app: ClasificaApp) -> None:
    # Textual decodes input strictly, and dies on a Latin-1 key or an old-style mouse report.
    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: partial(
        codecs.getincrementaldecoder(encoding), errors="ignore"
    )
    hung_up, finished = threading.Event(), threading.Event()
    for number in (signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, lambda *_: hung_up.set())
    threading.Thread(target=_watch, args=(app, hung_up, finished), daemon=True).start()
    try:
        app.run()
    finally:
        app.learner.save_drafts()
        finished.set()


def _watch(app: ClasificaApp, hung_up: threading.Event, finished: threading.Event) -> None:
    """Save and leave when the terminal goes, with a signal or without one.

    This is a thread because the event loop can block for ever on writing to a dead terminal.
    """
    while not hung_up.wait(_POLL_SECONDS) and os.isatty(0):
        if finished.is_set():
            return
    app.learner.save_drafts()
    with contextlib.suppress(RuntimeError):  # The loop has already closed.
        app.exit_from_thread()
    if not finished.wait(_SECONDS_TO_EXIT):
        app.learner.save_drafts()
        os._exit(0)  # The helpers leave when their sockets close.
