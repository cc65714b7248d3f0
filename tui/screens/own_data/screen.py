"""Your own data: a few questions, a wait, and then the report, from which the labs open."""

from collections.abc import Callable
from functools import partial

from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from coursekit.course.contents import Item
from coursekit.i18n import _
from own_data.analysis.results import Study
from own_data.labs.offers import Offer, labs_for
from own_data.report.sections import report
from own_data.request import Costs
from own_data.wizard.findings import Findings
from own_data.wizard.wizard import Wizard
from tui.render import theme, typeset
from tui.render.report_text import report_lines
from tui.screens.base import ItemScreen
from tui.screens.own_data.lab import OwnLabScreen
from tui.screens.own_data.step_view import StepView
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.reader import scroll_keys

_BAR_WIDTH = 40


class OwnDataScreen(ItemScreen):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    OwnDataScreen { align-horizontal: center; }
    #report, StepView { height: 1fr; max-width: 110; padding-left: 1; }
    OwnDataScreen.-tall #report, OwnDataScreen.-tall StepView { padding-top: 1; }
    """

    class Worked(Message):
        """The job has got further."""

    def __init__(
        self, item: Item, findings: Findings | None = None, costs: Costs | None = None
    ) -> None:
        """The command line may have done the work already."""
        super().__init__(item)
        self.wizard = Wizard(
            self.learner.record, self.app.data_folder, lambda: self.post_message(self.Worked())
        )
        self.wizard.costs = costs or Costs()
        if findings:
            self.wizard.take(findings)
        self._page = Page(self._draw, id="report", scrolls=True)
        self._step = StepView(self.wizard, self._follow_wizard)

    def compose_body(self) -> ComposeResult:
        yield self._page
        yield self._step

    def on_mount(self) -> None:
        self.learner.record.visit(self.item.id)
        self._follow_wizard()

    def on_unmount(self) -> None:
        self.wizard.cancel()

    def on_own_data_screen_worked(self) -> None:
        self.wizard.collect()
        self._follow_wizard()

    def keys(self) -> list[Key]:
        wizard, back = self.wizard, self.back_key()
        if wizard.job:
            keys, back = (
                [self.quit_key()],
                back._replace(label=_("cancel"), help=_("Cancel the work.")),
            )
        elif wizard.study:
            keys = [*self._report_keys(wizard.study), *scroll_keys(self._page), self.quit_key()]
        else:
            keys = [*self._step.keys(), self.quit_key()]
            if len(wizard.questions) > 1:
                back = back._replace(label=_("back"), help=_("Go back a question."))
        return [*keys, back, self.app.shared_keys().help]

    def _report_keys(self, study: Study) -> list[Key]:
        wizard, opens = self.wizard, _("Open a lab on your data: {name}.")
        labs = [
            Key(
                str(number),
                partial(self._open_lab, study, offer),
                offer.name(),
                opens.format(name=offer.name()),
            )
            for number, offer in enumerate(labs_for(study, wizard.costs), start=1)
        ]
        percent = _("From the report, read scores of 0 to 100 as percentages, or not.")
        changes: list[tuple[str, Callable[[], None], str]] = [
            (
                "c",
                wizard.change_columns,
                _("From the report, choose other columns."),
            ),
            ("p", wizard.change_positive, _("From the report, choose another positive class.")),
            ("percent_sign", wizard.change_percent, percent),
            (
                "f",
                partial(wizard.restart, keep_table=False),
                _("From the report, choose another file."),
            ),
        ]
        return labs + [Key({key: go}, self._leave_report, help=text) for key, go, text in changes]

    def _follow_wizard(self) -> None:
        """Show its question, or else its progress or its report."""
        is_asking = not (self.wizard.job or self.wizard.study)
        self._step.display, self._page.display = is_asking, not is_asking
        if is_asking:
            self._step.follow_wizard()
        self.set_focus(self._step.field if is_asking and self.wizard.question.can_type else None)
        self.redraw()

    def action_back(self) -> None:
        shows_report = self.wizard.study and not self.wizard.job
        if shows_report or not self.wizard.back():
            super().action_back()
        else:
            self._follow_wizard()

    def _open_lab(self, study: Study, offer: Offer) -> None:
        self.app.push_screen(OwnLabScreen(self.item, study, offer, self._set_costs))

    def _leave_report(self, go: Callable[[], None]) -> None:
        go()
        self._page.reveal(0, 0)
        self._follow_wizard()

    def _set_costs(self, costs: Costs) -> None:
        self.wizard.costs = costs
        self.redraw()

    def _draw(self, size: Size) -> list[Strip]:
        wizard = self.wizard
        if wizard.job:
            return _progress_lines(wizard.job.task, wizard.job.share, size.width)
        if wizard.study:
            keys = _("A number opens a lab. Change: c columns, p positive class, f file.")
            return typeset.plain(keys, size.width, theme.MUTED) + [
                Strip(
                    Segment(t, theme.STYLES[ink] + (theme.BOLD if is_title else None))
                    for t, ink in line
                )
                for line, is_title in report_lines(report(wizard.study, wizard.costs), size.width)
            ]
        return []


def _progress_lines(task: str, share: float, width: int) -> list[Strip]:
    done = round(share * _BAR_WIDTH)
    bar = [
        Segment("━" * done + "●", theme.ACCENT),
        Segment("─" * (_BAR_WIDTH - done), theme.FAINT),
        Segment(f" {share:.0%}", theme.MUTED),
    ]
    return [*typeset.plain(f"{task}…", width, theme.TEXT + theme.BOLD), typeset.BLANK, Strip(bar)]
