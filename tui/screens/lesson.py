"""A lesson, one step at a time."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip

from classroom.learner.reading import Reading
from coursekit.authoring.markup import Code
from coursekit.course.contents import Item
from coursekit.i18n import _, language
from tui.render import typeset
from tui.screens.base import ItemScreen
from tui.screens.primer_offer import PrimerOffer
from tui.screens.question import QuestionScreen
from tui.terminal.keys import PRIMER_KEY, Key
from tui.widgets.page import Page
from tui.widgets.recap import recap
from tui.widgets.step import StepLayout, lay_out_step, outline, prepare


class LessonScreen(ItemScreen, QuestionScreen):
    DEFAULT_CSS = """
    LessonScreen Horizontal { align-horizontal: center; }
    #step { max-width: 100; padding: 0 0 0 1; }
    #outline { display: none; width: 42; margin: 0 2 0 1; border-right: solid $panel; }
    LessonScreen.-wide #outline { display: block; }
    LessonScreen.-tall #step, LessonScreen.-tall #outline { padding-top: 1; }
    """

    def __init__(self, item: Item, look_at: int | None = None) -> None:
        """`look_at` shows that step on top of another screen, to which Escape returns."""
        super().__init__(item)
        self.reading = Reading(item.lesson, self.learner.record, look_at)

    @property
    def answering(self) -> Reading:
        return self.reading

    def compose_body(self) -> ComposeResult:
        yield Horizontal(Page(self._draw_outline, id="outline"), self._page)

    def on_mount(self) -> None:
        self.after_paint(self._look_ahead)

    def _look_ahead(self) -> None:
        """While this step is read, set the next one and load its libraries."""
        lesson, position = self.reading.lesson, self.reading.position
        for step in lesson.steps[position : position + 2]:
            if example := lesson.example(step):
                self.app.sandbox.warm_up(example[language()])
            prepare(lesson, lesson.blocks(step), self._page.room.width)

    def keys(self) -> list[Key]:
        reading = self.reading
        onward = _("skip") if reading.is_waiting or reading.step.is_optional else _("next")
        previous = Key({"left,p": -1}, self.action_turn, _("previous"), _("Previous step."))
        ends = {"home": 0, "end": len(reading.lesson.steps) - 1}
        runs = _("Edit and run the step's code, where it has some.")
        example = Key("r,ctrl+r,f5", self.action_example, _("edit and run"), runs)
        return [
            *self.answer_keys(_("Answer, read on, or go to the next step.")),
            self.next_key(_("finish") if reading.is_last else onward, _("Next step.")),
            previous.in_bar_if(reading.position and not self.has_typed),
            Key(ends, self.action_go_to, help=_("First or last step.")),
            example.in_bar_if(self._has_code),
            self._primer_key(),
            self.quit_key(),
            self.back_key(),
            self.app.shared_keys().help,
        ]

    def _primer_key(self) -> Key:
        opens = _("Open the primer that a step needs, where one is offered, and come back.")
        key = Key(PRIMER_KEY, self.action_primer, _("primer"), opens)
        return key.in_bar_if((offer := self._offer) and not offer.is_read)

    @property
    def _offer(self) -> PrimerOffer | None:
        return PrimerOffer.at(f"{self.item.id}/{self.reading.step.id}", self.learner)

    def action_primer(self) -> None:
        if offer := self._offer:
            self.app.look_at(offer.primer, offer.step)

    def on_screen_resume(self) -> None:
        if self._offer:  # It may have been read meanwhile.
            self._page.redraw()
            self.redraw_keys()

    def action_example(self) -> None:
        if self._has_code:
            from tui.screens.example import ExampleScreen  # Loads the editor.

            draft = self.learner.example(self.item.lesson, self.reading.step)
            self.app.push_screen(ExampleScreen(self.item, draft))

    def action_turn(self, by: int) -> None:
        if by < 0 or not self.reading.is_last:
            self.action_go_to(self.reading.position + by)
        elif self.is_a_visit and not self.item.is_optional:
            self.action_back()
        else:
            self.action_next_item()

    def action_go_to(self, position: int) -> None:
        self.reading.go_to(position)
        self.redraw()
        self._page.reveal(0, 0)
        self.after_paint(self._look_ahead)

    @property
    def _has_code(self) -> bool:
        return any(isinstance(block, Code) for block in self.reading.blocks)

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "outline" and event.y < len(self.reading.lesson.steps):
            self.action_go_to(event.y)

    def lay_out(self, size: Size) -> StepLayout:
        reading = self.reading
        layout = lay_out_step(reading, size)
        if (offer := self._offer) and not offer.is_read:
            # It takes the blank row under the title, since a step may fill the screen.
            layout.lines[1:2] = [typeset.spread(Text(), offer.text(), size.width)]
        if self.has_class("-tall"):
            spare = size.height - len(layout.lines)
            layout.lines += recap(reading.lesson, reading.position, size.width, spare)
        return layout

    def _draw_outline(self, size: Size) -> list[Strip]:
        return outline(self.reading, size.width)
