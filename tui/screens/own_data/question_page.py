"""Sets a question, or the progress of a job, as lines."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.labs import TextBox
from coursekit.i18n import _
from own_data.wizard.steps import FeatureStep, Option, WizardStep
from tui.render import theme, typeset
from tui.widgets.text_box import text_box_line

LONGEST_PATH = 4096
_BAR_WIDTH = 40


def box_of(question: WizardStep) -> TextBox:
    return TextBox("typed", question.box_label(), "", LONGEST_PATH)


class QuestionPage:
    def __init__(self, question: WizardStep, problem: str, size: Size) -> None:
        self.question, self.options = question, question.options()
        parts = [typeset.plain(question.prompt(), size.width, theme.TEXT + theme.BOLD)]
        if problem:
            parts.append(typeset.plain(problem, size.width, theme.WRONG))
        if question.can_type:
            parts.append([text_box_line(box_of(question), question.typed, True, size.width)])
        self._head = [*typeset.stack(parts), typeset.BLANK]
        self.room = max(size.height - len(self._head) - 1, 1)
        self._first = question.position // self.room * self.room

    def position_at(self, y: int) -> int | None:
        row = y - len(self._head)
        is_option = 0 <= row < self.room and self._first + row < len(self.options)
        return self._first + row if is_option else None

    def lines(self) -> list[Strip]:
        shown = self.options[self._first : self._first + self.room]
        width = max((cell_len(option.name) for option in shown if option.remark), default=0)
        rows = [self._row(option, self._first + n, width) for n, option in enumerate(shown)]
        if below := len(self.options) - self._first - len(shown):
            rows.append(Strip([Segment(_("  and {count} more").format(count=below), theme.MUTED)]))
        return self._head + (rows or [Strip([Segment(_("  Nothing matches."), theme.MUTED)])])

    def _row(self, option: Option, position: int, width: int) -> Strip:
        is_picked, tick = position == self.question.position, ""
        if isinstance(self.question, FeatureStep):
            tick = "[✓] " if option.key in self.question.ticked else "[ ] "
        style = theme.ACCENT + theme.BOLD if is_picked else theme.TEXT
        gap = " " * (width - cell_len(option.name))
        name = f"{'›' if is_picked else ' '} {tick}{option.name}{gap}"
        return Strip([Segment(name, style), Segment(f"  {option.remark}", theme.MUTED)])


def progress_lines(task: str, share: float, width: int) -> list[Strip]:
    done = round(share * _BAR_WIDTH)
    bar = [
        Segment("━" * done + "●", theme.ACCENT),
        Segment("─" * (_BAR_WIDTH - done), theme.FAINT),
        Segment(f" {share:.0%}", theme.MUTED),
    ]
    return [*typeset.plain(f"{task}…", width, theme.TEXT + theme.BOLD), typeset.BLANK, Strip(bar)]
