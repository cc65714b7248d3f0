"""Any lab: plots above, controls and figures below, then what they mean and a task."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.labs import Bench, Choice, Control, Lab, Slider, TextBox
from coursekit.course.contents import Item
from coursekit.i18n import _
from tui.render import typeset
from tui.render.plots.panel import WIDEST_TABLE, lay_out, render_panel
from tui.render.plots.tables import table_lines
from tui.screens.base import ItemScreen
from tui.screens.labs.controls import ControlRows
from tui.widgets.page import Page
from tui.widgets.text_box import edited, text_box_line


class BenchScreen(ItemScreen):
    DEFAULT_CSS = """
    #plots { height: 1fr; margin: 0 1; }
    #typed { height: auto; margin: 0 1; }
    #desk { height: auto; margin: 0 1; }
    #controls { width: 48%; height: auto; padding-right: 1; }
    #tables { width: 1fr; height: auto; padding-left: 2; }
    #sentence, #challenge { height: auto; min-height: 2; margin: 0 1; }
    BenchScreen.-tall #plots, BenchScreen.-tall #desk { margin: 1 2 0 2; }
    BenchScreen.-tall #sentence { margin: 1 2 0 2; }
    BenchScreen.-tall #typed, BenchScreen.-tall #challenge { margin: 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,minus", "adjust(-1)"),
        Binding("right,l,plus", "adjust(1)"),
        Binding("shift+left,pagedown", "adjust(-10)"),
        Binding("shift+right,pageup", "adjust(10)"),
        Binding("home", "push(-1)"),
        Binding("end", "push(1)"),
        Binding("up,k,shift+tab", "pick(-1)"),
        Binding("down,j,tab", "pick(1)"),
        Binding("r", "reset"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, item: Item, make_lab: Callable[[], Lab]) -> None:
        super().__init__(item)
        self._make_lab = make_lab
        self.bench = Bench(make_lab())
        self.picked = 0
        self._view = self.bench.view()
        self._stale = False

    def compose_body(self) -> ComposeResult:
        yield Page(lambda size: render_panel(self._view.panel, *size), id="plots")
        if isinstance(self._control, TextBox):
            yield Page(self._draw_text_boxes, id="typed")
        with Horizontal(id="desk"):
            yield Page(self._draw_controls, id="controls")
            yield Page(self._draw_tables, id="tables")
        yield Page(lambda size: typeset.plain(self._view.sentence, size.width), id="sentence")
        yield Page(self._draw_task, id="challenge")

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("← →", _("Adjust the control. With shift, ten steps at a time.")),
            ("home end", _("Push it to either end.")),
            ("↑ ↓  tab", _("Pick another control.")),
            (_("mouse"), _("Click or drag on a slider, or on a plot.")),
            ("r", _("Put every control back.")),
        ]

    def language_changed(self) -> None:
        self.bench.replace_lab(self._make_lab())
        self._changed()

    def on_key(self, event: events.Key) -> None:
        box = self._control
        if (
            isinstance(box, TextBox)
            and (text := edited(self.bench.settings[box.key], event)) is not None
        ):
            event.stop()
            self.bench.set(box.key, text)
            self._changed()

    def on_paste(self, event: events.Paste) -> None:
        if isinstance(box := self._control, TextBox):
            self.bench.set(box.key, self.bench.settings[box.key] + event.text)
            self._changed()

    def action_adjust(self, steps: int) -> None:
        if not isinstance(control := self._control, TextBox):
            self.bench.move(control, steps)
            self._changed()

    def action_push(self, direction: int) -> None:
        if not isinstance(control := self._control, TextBox):
            self.bench.set(control.key, direction * float("inf"))
            self._changed()

    def action_pick(self, by: int) -> None:
        self.picked = (self.picked + by) % len(self.bench.controls)
        self.redraw()

    def action_reset(self) -> None:
        self.bench.reset()
        self._changed()

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "typed":
            self.action_pick(-self.picked)
        elif event.page.id == "controls":
            self._press_control(event)
        elif event.page.id == "plots":
            self._press_plot(event)

    def on_idle(self) -> None:
        # Keys only change the settings. Drawing waits until they stop, so none queue behind it.
        if self._stale:
            self._stale = False
            self._view = self.bench.view()
            self.redraw()

    def _changed(self) -> None:
        self._stale = True
        self.check_idle()

    @property
    def _control(self) -> Control:
        return self.bench.controls[self.picked]

    def _press_control(self, event: Page.Pressed) -> None:
        rows = ControlRows(self.bench, event.page.room.width)
        if not event.dragged and event.y < len(rows.controls):
            self.picked = self.bench.controls.index(rows.controls[event.y])
        control, along = self._control, event.x - rows.track_start
        if isinstance(control, Choice) and along >= 0 and not event.dragged:
            self.bench.move(control, -1 if along <= 1 else 1)
        elif isinstance(control, Slider) and (event.dragged or 0 <= along < rows.track_width):
            self.bench.set(control.key, rows.value_at(control, event.x))
        self._changed()

    def _press_plot(self, event: Page.Pressed) -> None:
        for place in lay_out(self._view.panel, *event.page.room):
            for key, value in place.point_under(event.x, event.y).items():
                self.bench.set(key, value)
                self._changed()

    def _draw_text_boxes(self, size: Size) -> list[Strip]:
        return [
            text_box_line(box, self.bench.settings[box.key], box == self._control, size.width)
            for box in self.bench.controls
            if isinstance(box, TextBox)
        ]

    def _draw_controls(self, size: Size) -> list[Strip]:
        return ControlRows(self.bench, size.width).lines(self._control.key)

    def _draw_tables(self, size: Size) -> list[Strip]:
        return table_lines(self._view.tables, min(size.width, WIDEST_TABLE))

    def _draw_task(self, size: Size) -> list[Strip]:
        """The last lines, which say what to do here."""
        raise NotImplementedError
