"""What a lesson and a drill share: a page to read, and the keys that answer its question."""

from textual import events
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.answering import Answering
from coursekit.authoring import numeric
from coursekit.i18n import _
from tui.screens.base import CourseScreen
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.step import StepLayout

_LONGEST_NUMBER = 20


class QuestionScreen(CourseScreen):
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
            self.watch(self._page, attribute, self.redraw_keys, init=False)

    def answer_keys(self, enter_help: str) -> list[Key]:
        is_waiting, label = self.answering.is_waiting, ""
        if is_waiting:
            label = _("answer")
        elif self._page.has_more_below:
            label = _("more below ↓")
        points = _("Move among a question's options, or scroll.")
        point = Key({"up,k": -1, "down,j": 1}, self.action_point, _("choose"), points)
        options = {f"{letter},{n + 1}": n for n, letter in enumerate("abcde")}
        chooses = _("Choose an option. Each one has its own explanation.")
        return [
            point.in_bar_if(is_waiting and not self._wants_number),
            Key("enter", self.action_proceed, label, enter_help),
            Key(options, self.action_choose, help=chooses),
            Key({"pageup": -1, "pagedown": 1}, self.action_page, help=_("Scroll.")),
            Key("space", self.action_read_on),
        ]

    def next_key(self, label: str, help: str) -> Key:
        return Key({"right,n": 1}, self.action_turn, label, help)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if not (self._wants_number and character and character.isprintable()):
            return False
        # Once a number is begun, nothing is dropped: "1e3" must not be read as 13.
        return bool(self.answering.typed) or character in numeric.CHARACTERS.strip()

    def on_key(self, event: events.Key) -> None:
        answering = self.answering
        if self._wants_number and event.key == "backspace":
            answering.typed = answering.typed[:-1]
        elif self.check_consume_key(event.key, event.character):
            answering.typed = f"{answering.typed}{event.character}"[:_LONGEST_NUMBER]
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
        if self._wants_number:
            answering.submit()
            self._show_answer()
        elif wants_explanation and self._is_visible(self._step.options[answering.pointer]):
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
