"""What a lesson and a drill share: a page to read, and the keys that answer its question."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.answering import Answering
from coursekit.authoring import numeric
from coursekit.i18n import _
from tui.screens.base import CourseScreen
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page
from tui.widgets.step import StepLayout

_LONGEST_NUMBER = 20


class QuestionScreen(CourseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "proceed"),
        Binding("space", "read_on"),
        Binding("right,n", "turn(1)"),
        Binding("up,k", "point(-1)"),
        Binding("down,j", "point(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        *(Binding(f"{letter},{n + 1}", f"choose({n})") for n, letter in enumerate("abcde")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._step = StepLayout()
        self._page = Page(self._draw, id="step", scrolls=True)

    @property
    def answering(self) -> Answering:
        raise NotImplementedError

    def lay_out(self, size: Size) -> StepLayout:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        for attribute in ("scroll_y", "virtual_size"):
            self.watch(self._page, attribute, self.query_one(KeyBar).redraw, init=False)

    def answer_keys(self) -> list[Key]:
        keys = []
        if self._wants_number:
            keys.append(Key("enter", _("answer"), "enter"))
        elif self.answering.is_waiting:
            keys += [Key("↑↓", _("choose"), "down"), Key("enter", _("answer"), "enter")]
        elif self._page.has_more_below:
            keys.append(Key("enter", _("more below ↓"), "enter"))
        return keys

    def on_key(self, event: events.Key) -> None:
        answering, character = self.answering, event.character
        if not self._wants_number:
            return
        if event.key == "backspace":
            answering.typed = answering.typed[:-1]
        elif character and (
            character in numeric.CHARACTERS.strip() or (answering.typed and event.is_printable)
        ):
            # Once a number is begun, nothing is dropped: "1e3" must not be read as 13.
            answering.typed = (answering.typed + character)[:_LONGEST_NUMBER]
        elif event.key == "enter":
            answering.submit()
        else:
            return
        event.stop()
        self._show_answer()

    def on_paste(self, event: events.Paste) -> None:
        if self._wants_number and set(pasted := event.text.strip()) <= set(numeric.CHARACTERS):
            self.answering.typed = (self.answering.typed + pasted)[:_LONGEST_NUMBER]
            self.redraw()

    def action_proceed(self) -> None:
        answering = self.answering
        wants_explanation = self._step.options and answering.pointer != answering.explained
        if wants_explanation and self._is_visible(self._step.options[answering.pointer]):
            self.action_choose(answering.pointer)
        elif answering.is_waiting and self._step.options and not self._page.has_more_below:
            self.action_point(1 if answering.pointer < len(self._step.options) - 1 else -1)
        else:
            self.action_read_on()

    def action_read_on(self) -> None:
        if self._page.has_more_below:
            self.action_page(1)
        else:
            self.action_turn(1)

    def action_page(self, pages: int) -> None:
        self._page.scroll_pages(pages)

    def action_point(self, by: int) -> None:
        options, target = self._step.options, self.answering.pointer + by
        if target in range(len(options)) and self._is_visible(options[self.answering.pointer]):
            self.answering.pointer = target
            self.redraw()
            self._page.reveal(options[target][0], options[target][-1])
        else:
            self._page.scroll_lines(by)

    def action_choose(self, option: int) -> None:
        self.answering.choose(option)
        self._show_answer()

    @property
    def _wants_number(self) -> bool:
        question = self.answering.question
        return question is not None and question.is_numeric and self.answering.is_waiting

    def _show_answer(self) -> None:
        self.redraw()
        if explanation := self._step.explanation:
            # Show all that the answer has revealed, as far as the answer stays in sight.
            first = self._step.options[0][0] if self._step.options else explanation[0] - 1
            self.call_after_refresh(self._page.reveal, first, len(self._step.lines) - 1)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        for option, rows in enumerate(self._step.options):
            if event.page is self._page and event.y in rows and not event.dragged:
                self.action_choose(option)

    def _is_visible(self, rows: range) -> bool:
        top = self._page.scroll_offset.y
        return top <= rows[0] < top + self._page.room.height

    def _draw(self, size: Size) -> list[Strip]:
        self._step = self.lay_out(size)
        return self._step.lines
