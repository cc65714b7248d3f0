"""An editor tied to a draft: saves what is typed, and shows what others change."""

import os
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass

from textual.app import SuspendNotSupported
from textual.message import Message

from classroom.learner.draft import Draft
from coursekit.i18n import _
from coursekit.text import reason
from tui.terminal.keys import search_key_name
from tui.widgets.assisted_editor import AssistedEditor

SYNC_SECONDS = 0.4


class DraftEditor(AssistedEditor):
    @dataclass
    class StorageChanged(Message):
        """The draft has started or stopped failing to save."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.failure: str | None = None
        """Why the last save failed, until one succeeds."""
        try:
            draft.sync()
        except OSError as error:
            self.failure = reason(error)
        draft.follow_language()
        super().__init__(draft.text)
        self._shown, self._taken = self.text, draft.text

    def on_mount(self) -> None:
        self.set_interval(SYNC_SECONDS, self.sync)
        for number, line in enumerate(self.document.lines, start=1):
            if line.strip() == "raise NotImplementedError":
                self.go_to_line(number)
                # Selected, so that the first thing typed replaces it.
                self.action_cursor_line_end(select=True)
                break

    def on_text_area_changed(self, event: Message) -> None:
        self._take_edits()
        self._tell_screen(event)

    def on_text_area_selection_changed(self, event: Message) -> None:
        self._tell_screen(event)

    def _tell_screen(self, event: Message) -> None:
        """Directly: each key would otherwise wake every container on the way, and the app."""
        self.screen.post_message(event.stop())

    def on_unmount(self) -> None:
        self._take_edits()

    def sync(self) -> None:
        self._take_edits()
        failure = None
        try:
            result = self.draft.sync()
        except OSError as error:
            failure = reason(error)
        else:
            if result.kept:
                notice = (
                    _("The file was changed elsewhere and is shown here. Your version is kept.")
                    if result.reloaded
                    else _("The file held a different version, which is kept.")
                )
                text = f"{notice} {_where_to_look()}"
                self.notify(text, severity="warning", timeout=15, markup=False)
        if self.draft.text != self._taken:  # Reloaded, or restored from another screen.
            self._show_draft()
        if failure != self.failure:
            self.failure = failure
            self.post_message(self.StorageChanged())

    def reset(self) -> None:
        self._take_edits()
        try:
            kept = self.draft.reset()
        except OSError as error:
            problem = _("Nothing was reset, because your text could not be kept: {cause}.")
            self.notify(problem.format(cause=reason(error)), severity="error", markup=False)
            return
        self._show_draft()
        if kept:
            notice = _("Your old text is kept, and ctrl+z brings it back.")
            self.notify(f"{notice} {_where_to_look()}", timeout=10, markup=False)

    def follow_language(self) -> None:
        self._take_edits()
        self.draft.follow_language()
        self._show_draft()

    def edit_externally(self) -> None:
        self.sync()
        command = os.environ.get("VISUAL") or os.environ.get("EDITOR")
        if self.failure:
            return
        if not command:
            problem = _("Set EDITOR to use your own editor, or open this file in it: {path}")
            self.notify(problem.format(path=self.draft.path), timeout=15, markup=False)
            return
        try:
            with self.app.suspend():
                failure = _run_editor(command, str(self.draft.path))
        except SuspendNotSupported as error:
            failure = str(error)
        if failure:
            problem = _("Could not start {editor}: {cause}").format(editor=command, cause=failure)
            self.notify(problem, severity="error", markup=False)
        else:
            self.draft.release()
        self.sync()

    def _take_edits(self) -> None:
        # TextArea evens out line endings, which must not count as an edit.
        if (text := self.text) != self._shown:
            self.draft.text = self._shown = self._taken = text

    def _show_draft(self) -> None:
        if self.draft.text != self.text:
            self.show(self.draft.text)
        self._shown, self._taken = self.text, self.draft.text


def _where_to_look() -> str:
    return _("See “Earlier versions” in {key}.").format(key=search_key_name())


def _run_editor(command: str, path: str) -> str | None:
    """Errors are returned: Textual does not resume if one leaves `App.suspend`."""
    # ctrl+c is meant for the editor. Ignoring it outright would be inherited.
    previous = signal.signal(signal.SIGINT, lambda *_arguments: None)
    try:
        if sys.platform == "win32":  # Only the shell finds code.cmd, and it keeps backslashes.
            subprocess.run(f'{command} "{path}"', shell=True, check=False)
        else:
            subprocess.run([*shlex.split(command), path], check=False)
    except (OSError, ValueError) as error:
        return reason(error)
    finally:
        signal.signal(signal.SIGINT, previous)
    return None
