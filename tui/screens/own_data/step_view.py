"""One question of the wizard: its prompt, a field that narrows the options, and the options."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.ink import Ink
from coursekit.i18n import _
from own_data.wizard.column_steps import ColumnsStep
from own_data.wizard.steps import Option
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
    StepView #remark { height: auto; }
    StepView LabelledField { margin: 0 1 1 0; }
    StepView ChoiceList { height: 1fr; }
    """

    def __init__(self, wizard: Wizard, on_answer: Callable[[], None]) -> None:
        super().__init__()
        self._wizard, self._answered = wizard, on_answer
        self.field = TextField(self._type, LONGEST_PATH)
        self._field_row = LabelledField(lambda: wizard.question.box_label(), self.field)
        self._prompt = Page(self._draw_prompt, id="prompt")
        self._remark = Page(self._draw_remark, id="remark")
        self._choices = ChoiceList(
            self._rows, if_empty=self._draw_empty, on_move=self._move, heading=self._draw_heading
        )

    def compose(self) -> ComposeResult:
        yield from (self._prompt, self._field_row, self._choices, self._remark)

    def follow_wizard(self) -> None:
        """Show the question that it is now on."""
        step = self._wizard.question
        self._field_row.display = step.can_type
        self.field.show(step.typed)
        self.field.passed_on = ["space"] if isinstance(step, ColumnsStep) else []
        self._choices.reset(step.position)

    def keys(self) -> list[Key]:
        choose = _("Choose. Where there is a box, typing narrows the list.")
        move, pages, enter = self._choices.keys(_("choose"), choose, under_field=True)
        others = [pages, Key({"shift+tab": -1, "tab": 1}, self._choices.move)]
        if not isinstance(self._wizard.question, ColumnsStep):
            return [move._replace(label=_("move")), enter, *others]
        return [
            move._replace(label=""),
            enter._replace(label=_("fit, or change"), help=_("Fit, or say what a column holds.")),
            Key("space", self._tick, _("tick"), _("Tick a feature, or untick it.")),
            Key(
                "ctrl+a", self._tick_all, _("all or none"), _("Tick all that are listed, or none.")
            ),
            *others,
        ]

    def _rows(self) -> list[Row]:
        options = self._wizard.question.options()
        width = max((cell_len(option.name) for option in options if option.remark), default=0)
        rows = []
        for option in options:
            name = set_cell_size(option.name, width) if option.remark else option.name
            text = Text.assemble(name, (f"  {option.remark}", theme.MUTED))
            rows.append(Row(text, partial(self._choose, option)))
        return rows

    def _type(self, text: str) -> None:
        self._wizard.question.type(text)
        self._choices.reset()

    def _move(self, position: int) -> None:
        self._wizard.question.position = position
        self._remark.redraw()

    def _choose(self, option: Option) -> None:
        self._wizard.choose(option)
        self._answered()

    def _tick(self) -> None:
        if isinstance(step := self._wizard.question, ColumnsStep) and step.options():
            self._wizard.follow(step.tick(step.options()[self._choices.position]))
            self._answered()

    def _tick_all(self) -> None:
        if isinstance(step := self._wizard.question, ColumnsStep):
            step.tick_all()
            self._answered()

    def _draw_heading(self, size: Size) -> list[Strip]:
        if isinstance(step := self._wizard.question, ColumnsStep):
            return [typeset.spread(Text("  " + step.heading(), theme.MUTED), Text(), size.width)]
        return []

    def _draw_remark(self, size: Size) -> list[Strip]:
        return (
            typeset.plain(remark, size.width, theme.STYLES[Ink.CLASS_1])
            if (remark := self._wizard.question.remark())
            else []
        )

    def _draw_prompt(self, size: Size) -> list[Strip]:
        wizard = self._wizard
        parts = [typeset.plain(wizard.question.prompt(), size.width, theme.TEXT + theme.BOLD)]
        if wizard.problem:
            parts.append(typeset.plain(wizard.problem, size.width, theme.WRONG))
        return typeset.stack(parts)

    def _draw_empty(self, size: Size) -> list[Strip]:
        return typeset.plain(_("  Nothing matches."), size.width, theme.MUTED)
