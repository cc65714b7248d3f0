"""One question of the wizard: its prompt, a field that narrows the options, and the options."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size
from textual.strip import Strip

from coursekit.i18n import _
from own_data.wizard.steps import FeatureStep, Option
from own_data.wizard.wizard import Wizard
from tui.render import theme, typeset
from tui.terminal.keys import Key
from tui.widgets.choice_list import ChoiceList, Row
from tui.widgets.page import Page
from tui.widgets.text_field import LabelledField, TextField

LONGEST_PATH = 4096


class StepView(Vertical):
    DEFAULT_CSS = """
    StepView #prompt { height: auto; margin-bottom: 1; }
    StepView LabelledField { margin: 0 1 1 0; }
    StepView ChoiceList { height: 1fr; }
    """

    def __init__(self, wizard: Wizard, on_answer: Callable[[], None]) -> None:
        super().__init__()
        self._wizard, self._answered = wizard, on_answer
        self.field = TextField(self._type, LONGEST_PATH)
        self._field_row = LabelledField(lambda: wizard.question.box_label(), self.field)
        self._prompt = Page(self._draw_prompt, id="prompt")
        self._choices = ChoiceList(
            self._rows, if_empty=self._draw_empty, on_move=self._move, on_click=self._click
        )

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._field_row, self._choices)

    def follow_wizard(self) -> None:
        """Show the question that it is now on."""
        step = self._wizard.question
        self._field_row.display = step.can_type
        self.field.show(step.typed)
        self.field.passed_on = ["space"] if isinstance(step, FeatureStep) else []
        self._choices.reset(step.position)

    def keys(self) -> list[Key]:
        choose = _("Choose. Where there is a box, typing narrows the list.")
        move, pages, enter = self._choices.keys(_("choose"), choose, under_field=True)
        others = [pages, Key({"shift+tab": -1, "tab": 1}, self._choices.move)]
        if not isinstance(self._wizard.question, FeatureStep):
            return [move._replace(label=_("move")), enter, *others]
        return [
            move._replace(label=""),
            Key("space", self._tick, _("tick"), _("Tick a feature, or untick it.")),
            Key(
                "ctrl+a", self._tick_all, _("all or none"), _("Tick all that are listed, or none.")
            ),
            enter._replace(label=_("fit")),
            *others,
        ]

    def _rows(self) -> list[Row]:
        step = self._wizard.question
        options = step.options()
        width = max((cell_len(option.name) for option in options if option.remark), default=0)
        rows = []
        for option in options:
            name = option.name + " " * (width - cell_len(option.name))
            if isinstance(step, FeatureStep):
                name = ("[✓] " if option.key in step.ticked else "[ ] ") + name
            text = Text.assemble(name, (f"  {option.remark}", theme.MUTED))
            rows.append(Row(text, partial(self._choose, option)))
        return rows

    def _type(self, text: str) -> None:
        self._wizard.question.type(text)
        self._choices.reset()

    def _move(self, position: int) -> None:
        self._wizard.question.position = position

    def _click(self, position: int) -> None:
        self._choices.select(position)
        if isinstance(self._wizard.question, FeatureStep):
            self._tick()
        else:
            self._choices.choose()

    def _choose(self, option: Option) -> None:
        self._wizard.choose(option)
        self._answered()

    def _tick(self) -> None:
        position = self._choices.position
        self._toggle(slice(position, position + 1))

    def _tick_all(self) -> None:
        self._toggle(slice(None))

    def _toggle(self, which: slice) -> None:
        if isinstance(step := self._wizard.question, FeatureStep):
            step.toggle({option.key for option in step.options()[which]})
            self._prompt.redraw()
            self._choices.redraw()

    def _draw_prompt(self, size: Size) -> list[Strip]:
        wizard = self._wizard
        parts = [typeset.plain(wizard.question.prompt(), size.width, theme.TEXT + theme.BOLD)]
        if wizard.problem:
            parts.append(typeset.plain(wizard.problem, size.width, theme.WRONG))
        return typeset.stack(parts)

    def _draw_empty(self, size: Size) -> list[Strip]:
        return typeset.plain(_("  Nothing matches."), size.width, theme.MUTED)
