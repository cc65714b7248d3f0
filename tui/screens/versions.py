"""Earlier versions: when and why each was kept, its text, and a key that restores it."""

from functools import partial
from pathlib import Path

from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.files import read_source
from classroom.learner.home import answer_path
from classroom.learner.source import decode
from classroom.learner.versions import Reason, Version, all_versions
from coursekit.course.contents import Kind, course
from coursekit.i18n import N_, _
from coursekit.text import printable, reason
from tui.render import theme, typeset
from tui.screens.subscreen import Subscreen
from tui.terminal.keys import Key
from tui.widgets.choice_list import ChoiceList, Row
from tui.widgets.listing import listing
from tui.widgets.page import Page

_REASONS = {
    Reason.PASSED: N_("✓ Passed"),
    Reason.EDITED: N_("Before you edited it"),
    Reason.DELETED: N_("Before you deleted text"),
    Reason.RESET: N_("Before a reset"),
    Reason.RESTORED: N_("Before a restore"),
    Reason.OVERWRITTEN: N_("Before an outside change"),
    Reason.ELSEWHERE: N_("Saved by another editor"),
    Reason.SUPERSEDED: N_("Older side of an import"),
    Reason.CONFLICT: N_("Conflict in an import"),
    None: N_("Replaced"),
}
_MARK = "+ "
_LINES_OF_CONTEXT = 2


class VersionsScreen(Subscreen):
    DEFAULT_CSS = """
    VersionsScreen ChoiceList { height: auto; max-height: 33%; padding-left: 1; }
    VersionsScreen #preview { height: 1fr; padding-left: 1; border-top: solid $panel; }
    VersionsScreen.-wide Container { layout: horizontal; }
    VersionsScreen.-wide ChoiceList { width: 45%; max-width: 80; height: 1fr; max-height: 100%; }
    VersionsScreen.-wide #preview { width: 1fr; border-top: none; border-left: solid $panel; }
    """

    def __init__(self, open_file: Path | None) -> None:
        """The versions of the file that is being edited come first."""
        super().__init__()
        self._open_file = open_file
        self.learner.save_drafts()
        self._versions = sorted(
            all_versions(self.learner.home), key=lambda version: version.original != open_file
        )
        self._choices = ChoiceList(
            self._rows, if_empty=self._draw_empty, on_move=self._moved, on_click=self._clicked
        )
        self._preview = Page(self._draw_preview, id="preview", scrolls=True)

    def compose_body(self) -> ComposeResult:
        with Container():
            yield self._choices
            if self._versions:
                yield self._preview

    def on_resize(self) -> None:
        self._moved(self._choices.position)

    def crumbs(self) -> list[str]:
        return [_("Earlier versions")]

    def keys(self) -> list[Key]:
        if not self._versions:
            return [self.back_key()]
        restores = _("Put this version in place. The text that it replaces is kept too.")
        return [
            *(key for key in self._choices.keys(_("restore"), restores) if key.label),
            Key({"pageup": -1, "pagedown": 1}, self._preview.scroll_pages, _("scroll the text")),
            self.back_key(),
            Key.note(_MARK, _("A line that the present text does not have.")),
        ]

    def _rows(self) -> list[Row]:
        home = self.learner.home
        exercises = (item for item in course().values() if item.kind is Kind.EXERCISE)
        titles = {answer_path(home, item.id): item.title for item in exercises}
        rows, is_open = [], False
        for version in self._versions:
            path = version.original
            was_open, is_open = is_open, path == self._open_file
            style = theme.ACCENT if version.reason is Reason.PASSED else theme.TEXT
            text = Text.assemble(
                (f"{version.at:%Y-%m-%d %H:%M}  ", theme.MUTED),
                (_(_REASONS[version.reason]), style),
            )
            name = titles.get(path) or printable(path.relative_to(home).as_posix())
            restore, note = partial(self._restore, version, name), Text(name, theme.MUTED)
            rows.append(Row(text, restore, note, is_apart=was_open and not is_open))
        return rows

    def _clicked(self, position: int) -> None:
        self._choices.select(position)  # To look at it. Only Enter restores.

    def _moved(self, position: int) -> None:
        if self._versions:
            self._preview.redraw()
            self.call_after_refresh(self._show_first_difference)

    def _show_first_difference(self) -> None:
        lines = self._preview.lines
        first = next((n for n, line in enumerate(lines) if line.text.startswith(_MARK)), 0)
        self._preview.scroll_to(y=max(first - _LINES_OF_CONTEXT, 0), animate=False)

    def _restore(self, version: Version, name: str) -> None:
        try:
            self.learner.restore(version)
        except OSError as error:
            problem = _("Nothing was restored: {cause}.").format(cause=reason(error))
            self.notify(problem, severity="error", markup=False)
            return
        self.action_back()
        done = _("Restored: {name}. Any work that it replaced is under “Earlier versions”.")
        self.app.notify(done.format(name=name), timeout=5, markup=False)

    def _draw_empty(self, size: Size) -> list[Strip]:
        text = _("None yet. Each answer that passes is kept here, and so is text that you replace.")
        return [typeset.BLANK, *typeset.plain(text, size.width, theme.MUTED)]

    def _draw_preview(self, size: Size) -> list[Strip]:
        version = self._versions[self._choices.position]
        try:
            text = decode(read_source(version.path))
        except OSError as error:
            problem = _("It cannot be shown: {cause}.").format(cause=reason(error))
            return typeset.plain(problem, size.width, theme.MUTED)
        try:
            present = decode(read_source(version.original))
        except OSError:
            present = ""
        return _marked(text, present, size.width)


def _marked(text: str, present: str, width: int) -> list[Strip]:
    """A listing, with a mark on each line that the present text lacks."""
    known = {"", *map(str.rstrip, printable(present).split("\n"))}
    lines = dict(enumerate(printable(text).split("\n"), start=1))
    rows, gutter = [], 0
    for row in listing(text.rstrip(), width - len(_MARK)):
        gutter = gutter or row.text.index("1") + 1
        number = row.text[:gutter].strip()  # A wrapped line has none.
        is_new = number and lines.get(int(number), "").rstrip() not in known
        rows.append(Strip([Segment(_MARK if is_new else " " * len(_MARK), theme.ACCENT), *row]))
    return rows
