"""A lesson, one step at a time."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip

from classroom.reading import Reading
from exercises.i18n import _
from lessons import numeric
from lessons.course import Item
from lessons.markup import Code
from tui.screens.base import ItemScreen
from tui.widgets.key_bar import Key, KeyBar
from tui.widgets.page import Page
from tui.widgets.step import StepLayout, lay_out_step, outline

_LONGEST_NUMBER = 20


class LessonScreen(ItemScreen):
    DEFAULT_CSS = """
    LessonScreen Horizontal { align-horizontal: center; }
    #step { max-width: 100; padding: 0 0 0 1; }
    #outline { display: none; width: 42; margin: 0 2 0 1; border-right: solid $panel; }
    LessonScreen.-wide #outline { display: block; }
    LessonScreen.-tall #step, LessonScreen.-tall #outline { padding-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "proceed"),
        Binding("space", "read_on"),
        Binding("right,n", "turn(1)"),
        Binding("left,p", "turn(-1)"),
        Binding("home", "go_to(0)"),
        Binding("end", "go_to(999)"),
        Binding("up,k", "point(-1)"),
        Binding("down,j", "point(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        *(Binding(f"{letter},{n + 1}", f"choose({n})") for n, letter in enumerate("abcde")),
        Binding("r,ctrl+r,f5", "example"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, item: Item, look_at: int | None = None) -> None:
        """`look_at` shows that step on top of another screen, to which Escape returns."""
        super().__init__(item)
        self.reading = Reading(item.lesson, self.learner.record, look_at)
        self._step = StepLayout()
        self._page = Page(self._draw, id="step", scrolls=True)

    def compose_body(self) -> ComposeResult:
        yield Horizontal(Page(self._draw_outline, id="outline"), self._page)

    def on_mount(self) -> None:
        for attribute in ("scroll_y", "virtual_size"):
            self.watch(self._page, attribute, self.query_one(KeyBar).redraw, init=False)

    def keys(self) -> list[Key]:
        keys = []
        if self._wants_number:
            keys.append(Key("enter", _("answer"), "enter"))
        elif self.reading.is_waiting:
            keys += [Key("↑↓", _("choose"), "down"), Key("enter", _("answer"), "enter")]
        elif self._page.has_more_below:
            keys.append(Key("enter", _("more below ↓"), "enter"))
        onward = _("skip") if self.reading.is_waiting else _("next")
        keys.append(Key("→", _("finish") if self.reading.is_last else onward, "right"))
        if self.reading.position:
            keys.append(Key("←", _("previous"), "left"))
        if self._has_code:
            keys.append(Key("r", _("edit and run"), "r"))
        return [*keys, self.back_key(), Key("?", _("help"), "question_mark")]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("enter", _("Answer, read on, or go to the next step.")),
            ("← →", _("Previous or next step.")),
            ("home end", _("First or last step.")),
            ("↑ ↓", _("Move among a question's options, or scroll.")),
            ("a b c d", _("Choose an option. Each one has its own explanation.")),
            ("r", _("Edit and run the step's code, where it has some.")),
            ("pgup pgdn", _("Scroll.")),
            ("esc", _("Back to the course map.")),
        ]

    def action_example(self) -> None:
        if self._has_code:
            from tui.screens.example import ExampleScreen  # Loads the editor.

            draft = self.learner.example(self.item.lesson, self.reading.step)
            self.app.push_screen(ExampleScreen(self.item, draft))

    def on_key(self, event: events.Key) -> None:
        reading, character = self.reading, event.character
        if not self._wants_number:
            return
        if event.key == "backspace":
            reading.typed = reading.typed[:-1]
        elif character and (
            character in numeric.CHARACTERS.strip() or (reading.typed and event.is_printable)
        ):
            # Once a number is begun, nothing is dropped: "1e3" must not be read as 13.
            reading.typed = (reading.typed + character)[:_LONGEST_NUMBER]
        elif event.key == "enter":
            reading.submit()
        else:
            return
        event.stop()
        self._show_answer()

    def on_paste(self, event: events.Paste) -> None:
        if self._wants_number and set(pasted := event.text.strip()) <= set(numeric.CHARACTERS):
            self.reading.typed = (self.reading.typed + pasted)[:_LONGEST_NUMBER]
            self.redraw()

    def action_proceed(self) -> None:
        reading = self.reading
        wants_explanation = self._step.options and reading.pointer != reading.explained
        if wants_explanation and self._is_visible(self._step.options[reading.pointer]):
            self.action_choose(reading.pointer)
        elif reading.is_waiting and self._step.options and not self._page.has_more_below:
            self.action_point(1 if reading.pointer < len(self._step.options) - 1 else -1)
        else:
            self.action_read_on()

    def action_read_on(self) -> None:
        if self._page.has_more_below:
            self.action_page(1)
        else:
            self.action_turn(1)

    def action_turn(self, by: int) -> None:
        if by < 0 or not self.reading.is_last:
            self.action_go_to(self.reading.position + by)
        elif self.is_a_visit:
            self.action_back()
        else:
            self.action_next_item()

    def action_go_to(self, position: int) -> None:
        self.reading.go_to(position)
        self.redraw()
        self._page.reveal(0, 0)

    def action_page(self, pages: int) -> None:
        self._page.scroll_pages(pages)

    def action_point(self, by: int) -> None:
        options, target = self._step.options, self.reading.pointer + by
        if target in range(len(options)) and self._is_visible(options[self.reading.pointer]):
            self.reading.pointer = target
            self.redraw()
            self._page.reveal(options[target][0], options[target][-1])
        else:
            self._page.scroll_lines(by)

    def action_choose(self, option: int) -> None:
        self.reading.choose(option)
        self._show_answer()

    @property
    def _has_code(self) -> bool:
        return any(isinstance(block, Code) for block in self.reading.blocks)

    @property
    def _wants_number(self) -> bool:
        question = self.reading.question
        return question is not None and question.is_numeric and self.reading.is_waiting

    def _show_answer(self) -> None:
        self.redraw()
        if explanation := self._step.explanation:
            # Show all that the answer has revealed, as far as the answer stays in sight.
            first = self._step.options[0][0] if self._step.options else explanation[0] - 1
            self.call_after_refresh(self._page.reveal, first, len(self._step.lines) - 1)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "outline" and event.y < len(self.reading.lesson.steps):
            self.action_go_to(event.y)
        for option, rows in enumerate(self._step.options):
            if event.page is self._page and event.y in rows and not event.dragged:
                self.action_choose(option)

    def _is_visible(self, rows: range) -> bool:
        top = self._page.scroll_offset.y
        return top <= rows[0] < top + self._page.room.height

    def _draw(self, size: Size) -> list[Strip]:
        self._step = lay_out_step(self.reading, size)
        return self._step.lines

    def _draw_outline(self, size: Size) -> list[Strip]:
        return outline(self.reading, size.width)
