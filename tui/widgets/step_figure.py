"""Sets a step's picture as lines, with its control if it has one."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.labs import Choice, Interactive, Slider
from coursekit.course.contents import Lesson
from coursekit.course.guarded_lab import guarded_picture
from coursekit.i18n import language
from tui.render import typeset
from tui.render.controls import StepControl

if TYPE_CHECKING:
    from coursekit.authoring.charts import Panel

CONTROL_ROWS = 2
"""The control, and the sentence under it."""
_TIGHT_ROWS = 11


@dataclass(frozen=True)
class PlacedControl:
    """A picture that has a control, and where on the page it fell."""

    row: StepControl
    panel: "Panel"
    panel_size: Size
    top: int
    line: int
    """The control's own."""

    @property
    def control(self) -> Slider | Choice:
        return self.row.control

    def value_under(self, x: int, y: int, dragged: bool) -> float | None:
        """The setting that the mouse asks for on this cell of the page."""
        from tui.render.plots.panel import lay_out

        if y == self.line:
            return self.row.value_under(x, dragged)
        for place in lay_out(self.panel, *self.panel_size):
            if (value := place.point_under(x, y - self.top).get(self.control.key)) is not None:
                return value
        return None


def picture_of(lesson: Lesson, name: str) -> "Panel | Interactive":
    return _picture_in(lesson, name, language())


@lru_cache(maxsize=8)
def _picture_in(lesson: Lesson, name: str, language: str) -> "Panel | Interactive":
    return guarded_picture(lesson, name)


def panel_lines(panel: "Panel", size: Size) -> list[Strip]:
    from tui.render.plots.panel import render_panel  # numpy and plotext wait for the first plot.

    lines = render_panel(panel, *size)
    while lines and not lines[-1].cell_length:  # A short list of bars leaves rows unused.
        lines.pop()
    return lines


def interactive_lines(
    figure: Interactive, setting: float | None, size: Size, top: int, has_arrows: bool
) -> tuple[list[Strip], PlacedControl]:
    """`has_arrows` is false while ↑ and ↓ choose among a question's options."""
    value = figure.control.default if setting is None else setting
    panel, sentence = figure.view(value)
    panel_size = Size(size.width, size.height - CONTROL_ROWS)
    lines = panel_lines(panel, panel_size)
    if len(lines) < panel_size.height and size.height > _TIGHT_ROWS:
        lines.append(typeset.BLANK)
    row = StepControl(figure.control, value, size.width, has_arrows)
    placed = PlacedControl(row, panel, panel_size, top, top + len(lines))
    return [*lines, row.line(), *typeset.plain(sentence, size.width)], placed
