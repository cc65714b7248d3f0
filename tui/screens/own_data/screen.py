"""The capstone: a few questions, a wait, and then the report, from which the labs open."""

from collections.abc import Callable
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from coursekit.course.contents import Item
from own_data.analysis.request import Costs
from own_data.analysis.results import Study
from own_data.labs.offers import labs_for
from own_data.report.sections import report
from own_data.wizard.steps import FeatureStep, WizardStep
from own_data.wizard.wizard import Findings, Wizard
from tui.render import theme, typeset
from tui.render.report_text import report_lines
from tui.screens.base import ItemScreen
from tui.screens.own_data.keys import help_rows, key_bar, report_keys
from tui.screens.own_data.lab import OwnLabScreen
from tui.screens.own_data.question_page import QuestionPage, box_of, progress_lines
from tui.widgets.key_bar import Key
from tui.widgets.page import Page
from tui.widgets.text_box import edited

_FAR = 10**6


class CapstoneScreen(ItemScreen):
    DEFAULT_CSS = """
    CapstoneScreen { align-horizontal: center; }
    #sheet { height: 1fr; max-width: 110; padding-left: 1; }
    CapstoneScreen.-tall #sheet { padding-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,shift+tab", "move(-1)"),
        Binding("down,j,tab", "move(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown,space", "page(1)"),
        Binding("home", f"move(-{_FAR})"),
        Binding("end", f"move({_FAR})"),
        Binding("enter", "choose"),
        Binding("ctrl+a", "toggle_all"),
        *(Binding(str(number + 1), f"lab({number})") for number in range(4)),
        Binding("c", "columns"),
        Binding("p", "positive"),
        Binding("f", "file"),
        Binding("percent_sign", "percent"),
        Binding("q", "app.quit"),
    ]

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
        self.sheet = Page(self._draw, id="sheet", scrolls=True)

    def compose_body(self) -> ComposeResult:
        yield self.sheet

    def on_mount(self) -> None:
        self.learner.record.visit(self.item.id)

    def on_unmount(self) -> None:
        self.wizard.cancel()

    def on_capstone_screen_worked(self) -> None:
        self.wizard.collect()
        self.redraw()

    def keys(self) -> list[Key]:
        return key_bar(self.wizard, self.back_key())

    def help_rows(self) -> list[tuple[str, str]]:
        return help_rows()

    @property
    def _question(self) -> WizardStep | None:
        return None if self.wizard.job or self.wizard.study else self.wizard.question

    @property
    def _report(self) -> Study | None:
        return None if self.wizard.job else self.wizard.study

    def on_key(self, event: events.Key) -> None:
        question = self._question
        if isinstance(question, FeatureStep) and event.key == "space":
            event.stop()
            question.toggle({option.key for option in question.options()[question.position :][:1]})
            self.redraw()
        elif question and question.can_type and (text := edited(question.typed, event)) is not None:
            event.stop()
            self._type(question, text)

    def on_paste(self, event: events.Paste) -> None:
        if (question := self._question) and question.can_type:
            self._type(question, question.typed + event.text)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if (question := self._question) and event.page is self.sheet and not event.dragged:
            page = QuestionPage(question, self.wizard.problem, self.sheet.room)
            if (position := page.position_at(event.y)) is not None:
                question.position = position
                if isinstance(question, FeatureStep):
                    question.toggle({page.options[position].key})
                    self.redraw()
                else:
                    self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        if self._question:
            self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        if self._question:
            self.action_move(-1)

    def action_move(self, by: int) -> None:
        if question := self._question:
            question.position = max(min(question.position + by, len(question.options()) - 1), 0)
            self.sheet.redraw()
        else:
            self.sheet.scroll_lines(by)

    def action_page(self, by: int) -> None:
        if question := self._question:
            self.action_move(by * QuestionPage(question, self.wizard.problem, self.sheet.room).room)
        else:
            self.sheet.scroll_pages(by)

    def action_choose(self) -> None:
        if (question := self._question) and (options := question.options()):
            self.wizard.choose(options[question.position])
            self.redraw()

    def action_toggle_all(self) -> None:
        if isinstance(question := self._question, FeatureStep):
            question.toggle({option.key for option in question.options()})
            self.redraw()

    def action_back(self) -> None:
        if self._report or not self.wizard.back():
            super().action_back()
        else:
            self.redraw()

    def action_columns(self) -> None:
        self._leave_report(lambda: self.wizard.restart(keep_table=True))

    def action_positive(self) -> None:
        self._leave_report(self.wizard.change_positive)

    def action_file(self) -> None:
        self._leave_report(lambda: self.wizard.restart(keep_table=False))

    def action_percent(self) -> None:
        self._leave_report(self.wizard.change_percent)

    def action_lab(self, position: int) -> None:
        if (study := self._report) and self is self.app.screen:
            for offer in labs_for(study, self.wizard.costs)[position : position + 1]:
                self.app.push_screen(OwnLabScreen(self.item, study, offer, self._set_costs))

    def _leave_report(self, go: Callable[[], None]) -> None:
        if self._report:
            go()
            self.sheet.scroll_lines(-_FAR)
            self.redraw()

    def _set_costs(self, costs: Costs) -> None:
        self.wizard.costs = costs
        self.redraw()

    def _type(self, question: WizardStep, text: str) -> None:
        question.type(box_of(question).snap(text))
        self.sheet.redraw()

    def _draw(self, size: Size) -> list[Strip]:
        wizard = self.wizard
        if wizard.job:
            return progress_lines(wizard.job.task, wizard.job.share, size.width)
        if wizard.study:
            return typeset.plain(report_keys(), size.width, theme.MUTED) + [
                Strip(
                    Segment(t, theme.STYLES[ink] + (theme.BOLD if is_title else None))
                    for t, ink in line
                )
                for line, is_title in report_lines(report(wizard.study, wizard.costs), size.width)
            ]
        return QuestionPage(wizard.question, wizard.problem, size).lines()
