"""A screen around the editor of one draft: saving, finding and the keys that edit."""

from pathlib import Path

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.draft import Draft
from coursekit.course.contents import Item
from coursekit.i18n import _
from tui.render import typeset
from tui.screens.base import ItemScreen
from tui.terminal.keys import Key, search_key_name
from tui.widgets.draft_editor import DraftEditor
from tui.widgets.find_bar import FIND_KEYS, FindBar
from tui.widgets.page import Page


class EditorScreen(ItemScreen):
    AUTO_FOCUS = "DraftEditor"
    DEFAULT_CSS = "#storage { display: none; height: auto; padding: 0 1; background: $error 25%; }"

    def __init__(self, item: Item, draft: Draft) -> None:
        super().__init__(item)
        self.draft, self.editor = draft, DraftEditor(draft)
        self.find_bar = FindBar(self.editor)
        self._storage = Page(self._draw_storage, id="storage")

    def compose_draft(self) -> ComposeResult:
        yield self._storage
        yield self.editor
        yield self.find_bar

    def on_mount(self) -> None:
        self.on_draft_editor_storage_changed()

    def editor_keys(self) -> list[Key]:
        keys = [Key("ctrl+s", self.action_save)]
        keys.append(Key(FIND_KEYS, self.action_find, help=_("Find a text in your code.")))
        if self.focused is self.editor:
            comments = _("Comment or uncomment. So does # on selected lines.")
            keys.append(
                Key("ctrl+slash,ctrl+underscore", self.editor.action_comment, help=comments)
            )
            # The same two, as the kitty protocol names them on other keyboards.
            keys.append(Key("ctrl+shift+7,ctrl+shift+minus", self.editor.action_comment))
        if self.app.is_own_machine:
            edit = _("Edit in your own $EDITOR.")
            keys.append(Key("f4,ctrl+o", self.editor.edit_externally, _("editor"), edit))
        return keys

    def on_screen_resume(self) -> None:
        self.editor.sync()  # An earlier version may have been restored.

    def on_draft_editor_storage_changed(self) -> None:
        self._storage.display = self.editor.failure is not None
        self._storage.redraw()

    def editor_notes(self) -> list[Key]:
        undoes = _("Undo or redo. To start again, see {key}.").format(key=search_key_name())
        notes = [
            *(Key.note(key.name(), key.help) for key in self.editor.key_table() if key.help),
            Key.note("ctrl+z ctrl+y", undoes),
            Key.note("ctrl+x c v  f7", _("Cut, copy, paste; select all.")),
        ]
        if self.app.is_own_machine:
            notes.append(Key.note(_("file"), str(self.draft.path)))
        return notes

    def is_typing(self) -> bool:
        return True  # Even while reading, so that help has one key here.

    def edited_file(self) -> Path:
        return self.draft.path

    def action_back(self) -> None:
        self.editor.sync()
        super().action_back()

    def action_find(self) -> None:
        self.focus_editor()
        self.find_bar.open()

    def action_save(self) -> None:
        self.editor.sync()
        if not self.editor.failure:
            self.notify(_("Saved. Your work is also saved as you type."), timeout=2)

    def focus_editor(self) -> None:
        self.set_focus(self.editor)

    def _draw_storage(self, size: Size) -> list[Strip]:
        warning = _(
            "Cannot save {path}: {cause}. Your text is still here, and saving will be retried."
        )
        return typeset.plain(
            warning.format(path=self.draft.path, cause=self.editor.failure), size.width
        )
