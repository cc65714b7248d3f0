"""What a lesson and a drill share: a page to read, and the keys that answer its question."""

from textual.app import ComposeResult
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.answering import Answering
from coursekit.i18n import _
from tui.screens.base import CourseScreen
from tui.terminal.keys import Key
from tui.widgets.number_box import NumberBox
from tui.widgets.page import Page
from tui.widgets.step import StepLayout


class QuestionScreen(CourseScreen):
    def __init__(self) -> None:
        super().__init__()
        self._step = StepLayout()
        self._page = Page(self._draw, id="step", scrolls=True)
        self._page.pinned = 1  # The title.
        self._is_stale = False
        self._box = NumberBox(self._take_number)

    @property
    def answering(self) -> Answering:
        raise NotImplementedError

    def lay_out(self, size: Size) -> StepLayout:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._box

    def on_mount(self) -> None:
        self._open_or_close_box()
        for attribute in ("scroll_y", "virtual_size"):
            self.watch(self._page, attribute, self._page_moved, init=False)

    def redraw(self) -> None:
        self._open_or_close_box()
        self._page.redraw()  # The key bar depends on it, so it comes first.
        for page in self.query(Page):
            if page is not self._page:
                page.redraw()

    @property
    def has_typed(self) -> bool:
        """Whether a number is begun, so that the arrows move its cursor."""
        return self._wants_number and bool(self.answering.typed)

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
        calculates = _(
            "The number box is a calculator: + - * / ^, brackets, exp, ln, log, sqrt, e and pi."
        )
        moves = self._control_keys()
        has_arrows = bool(moves) and not self.answering.is_choosing
        if not has_arrows:
            moves.append(point.in_bar_if(self.answering.is_choosing))
        page = Key({"pageup": -1, "pagedown": 1}, self.action_page, _("scroll"), _("Scroll."))
        return [
            *moves,
            Key("enter", self.action_proceed, label, enter_help),
            Key(options, self.action_choose, help=chooses),
            page.in_bar_if(has_arrows and self._page.scroll_y and not label),
            Key("space", self.action_read_on),
            Key.note("1/(1+e^-2)", calculates),
        ]

    def _control_keys(self) -> list[Key]:
        """← and → always turn the page, so a picture's control has ↑ and ↓ when they are free."""
        placed = self._step.control
        if placed is None or not self._page.shows(placed.line):
            return []
        if self.answering.is_choosing:
            keys, moves = {"minus": -1, "plus,equals_sign": 1}, _("Move the picture's control.")
        else:
            keys = {"up,k,plus,equals_sign": 1, "down,j,minus": -1}
            moves = _("Move the picture's control. With shift, ten steps at a time.")
        return [
            Key(keys, self.action_adjust, _("adjust"), moves),
            Key({"shift+up": 10, "shift+down": -10}, self.action_adjust),
        ]

    def action_adjust(self, steps: int) -> None:
        if placed := self._step.control:
            setting = self.answering.setting
            self._set_control(
                placed.control.moved(placed.row.value if setting is None else setting, steps)
            )

    def _set_control(self, value: float) -> None:
        self.answering.setting, self._is_stale = value, True
        self.check_idle()

    def on_idle(self) -> None:
        # Drawing waits until the keys stop, so that none queue behind it.
        if self._is_stale:
            self._is_stale = False
            self._page.redraw()

    def next_key(self, label: str, help: str) -> Key:
        return Key({"right,n": 1}, self.action_turn, label, help)

    def action_proceed(self) -> None:
        answering = self.answering
        wants_explanation = (
            self._step.options and answering.order[answering.pointer] != answering.explained
        )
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

    def action_choose(self, place: int) -> None:
        if place < len(order := self.answering.order):
            self.answering.choose(order[place])
        self._show_answer()

    @property
    def _wants_number(self) -> bool:
        question = self.answering.question
        return question is not None and question.is_numeric and self.answering.is_waiting

    def _open_or_close_box(self) -> None:
        if self._wants_number:
            self._box.open(self.answering.typed)
        else:
            self._box.close()

    def _take_number(self, text: str) -> None:
        self.answering.typed = text
        self._page.redraw()
        self.redraw_keys()
        if rows := self._step.number:
            self._page.reveal(rows[0], rows[-1])

    def on_resize(self) -> None:
        self.call_after_refresh(self._place_box)  # The page may have moved and kept its size.

    def _page_moved(self) -> None:
        self.redraw_keys()
        self._place_box()

    def _place_box(self) -> None:
        if self._step.number and self.is_attached:
            self._box.lie_over(self._page, self._step.number[0])

    def _show_answer(self) -> None:
        self.redraw()
        if self._step.explanation:
            # Show all that the answer has revealed, as far as the answer stays in sight.
            first = self._step.options[0][0] if self._step.options else self._step.number[0]
            if self._step.control and not self.answering.is_waiting:
                first = self._step.explanation[0]  # The picture now matters more than the options.
            self.call_after_refresh(self._page.reveal, first, len(self._step.lines) - 1)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page is self._page and (placed := self._step.control):
            value = placed.value_under(event.x, event.y, event.dragged)
            if value is not None:
                self._set_control(placed.control.snap(value))
        for place, rows in enumerate(self._step.options):
            if event.page is self._page and event.y in rows and not event.dragged:
                self.action_choose(place)

    def _is_visible(self, rows: range) -> bool:
        return self._page.shows(rows[0])

    def _draw(self, size: Size) -> list[Strip]:
        had_control, self._step = bool(self._step.control), self.lay_out(size)
        if self._step.control and not had_control:
            self.call_next(self.redraw_keys)
        self.call_next(self._place_box)
        return self._step.lines
