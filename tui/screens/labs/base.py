"""Any lab: plots above, controls and figures below, then what they mean and a task."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip

from coursekit.authoring.labs import Choice, Control, Lab, LabState, Slider, TextBox
from coursekit.course.contents import Item
from coursekit.i18n import _
from tui.render import typeset
from tui.render.controls import ControlRows
from tui.render.plots.panel import WIDEST_TABLE, lay_out, render_panel
from tui.render.plots.tables import table_lines
from tui.screens.base import ItemScreen
from tui.terminal.keys import Key
from tui.widgets.page import Page
from tui.widgets.text_field import LabelledField, TextField


class BaseLabScreen(ItemScreen):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    #plots { height: 1fr; margin: 0 1; }
    BaseLabScreen LabelledField { margin: 0 1; }
    #desk { height: auto; margin: 0 1; }
    #controls { width: 48%; height: auto; padding-right: 1; }
    #tables { width: 1fr; height: auto; padding-left: 2; }
    #sentence, #challenge { height: auto; min-height: 2; margin: 0 1; }
    BaseLabScreen.-tall #plots, BaseLabScreen.-tall #desk { margin: 1 2 0 2; }
    BaseLabScreen.-tall #sentence { margin: 1 2 0 2; }
    BaseLabScreen.-tall LabelledField, BaseLabScreen.-tall #challenge { margin: 0 2; }
    """

    def __init__(self, item: Item, make_lab: Callable[[], Lab]) -> None:
        super().__init__(item)
        self._make_lab = make_lab
        self.state = LabState(make_lab())
        self._picked = ""
        self._stale = False
        self._fields = {
            box.key: TextField(partial(self._type, box.key), box.most_characters, box.default)
            for box in self.state.controls
            if isinstance(box, TextBox)
        }

    def compose_body(self) -> ComposeResult:
        self._view = self.state.view()
        yield Page(lambda size: render_panel(self._view.panel, *size), id="plots")
        for key, field in self._fields.items():
            yield LabelledField(partial(self._label_of, key), field)
        with Horizontal(id="desk"):
            yield Page(self._draw_controls, id="controls")
            yield Page(self._draw_tables, id="tables")
        yield Page(self._draw_sentence, id="sentence")
        yield Page(self._draw_task, id="challenge")

    def control_keys(self) -> list[Key]:
        pick = Key(
            {"up,k,shift+tab": -1, "down,j,tab": 1},
            self.action_pick,
            _("control"),
            _("Pick another control."),
        )
        pick = pick.in_bar_if(len(self.state.shown_controls) > 1)
        mouse = Key.note(_("mouse"), _("Click or drag on a slider, or on a plot."))
        if field := self._fields.get(self._control.key):
            return [Key("ctrl+u", field.clear, _("clear")), pick, mouse]
        adjusts = _("Adjust the control. With shift, ten steps at a time.")
        return [
            Key({"left,h,minus": -1, "right,l,plus": 1}, self.action_adjust, _("adjust"), adjusts),
            Key({"shift+left,pagedown": -10, "shift+right,pageup": 10}, self.action_adjust),
            Key({"home": -1, "end": 1}, self.action_push, help=_("Push it to either end.")),
            pick,
            mouse,
            self.quit_key(),
        ]

    def reset_key(self) -> Key:
        key = Key("r", self.action_reset, _("reset"), _("Put every control back."))
        return key.in_bar_if(not self.is_typing())

    def is_typing(self) -> bool:
        return isinstance(self._control, TextBox)

    def on_mount(self) -> None:
        self._pick(self._control.key)

    def on_descendant_focus(self) -> None:
        for key, field in self._fields.items():
            if field is self.focused:
                self._pick(key)

    def language_changed(self) -> None:
        self.state.replace_lab(self._make_lab())
        self._show_texts()
        self._changed()

    def action_adjust(self, steps: int) -> None:
        if not isinstance(control := self._control, TextBox):
            self.state.move(control, steps)
            self._changed()

    def action_push(self, direction: int) -> None:
        if not isinstance(control := self._control, TextBox):
            self.state.set(control.key, direction * float("inf"))
            self._changed()

    def action_pick(self, by: int) -> None:
        controls = self.state.shown_controls
        self._pick(controls[(controls.index(self._control) + by) % len(controls)].key)

    def action_reset(self) -> None:
        self.state.reset()
        self._show_texts()
        self._changed()

    def on_page_pressed(self, event: Page.Pressed) -> None:
        if event.page.id == "controls":
            self._press_control(event)
        elif event.page.id == "plots":
            self._press_plot(event)

    def on_idle(self) -> None:
        # Keys only change the settings. Drawing waits until they stop, so none queue behind it.
        if self._stale:
            self._stale = False
            self._view = self.state.view()
            self.redraw()

    def _pick(self, key: str) -> None:
        self._picked = key
        shown = {control.key for control in self.state.shown_controls}
        for row, box in zip(self.query(LabelledField), self._fields, strict=False):
            row.display = box in shown
        self.set_focus(self._fields.get(self._control.key))
        self.redraw()

    def _type(self, key: str, text: str) -> None:
        self.state.set(key, text)
        self._changed()

    def _show_texts(self) -> None:
        for key, field in self._fields.items():
            field.show(self.state.settings[key])

    def _label_of(self, key: str) -> str:
        return next(control.label for control in self.state.controls if control.key == key)

    def _changed(self) -> None:
        self._stale = True
        self.check_idle()

    @property
    def _control(self) -> Control:
        controls = self.state.shown_controls
        return next((c for c in controls if c.key == self._picked), controls[0])

    def _press_control(self, event: Page.Pressed) -> None:
        rows = ControlRows(self.state, event.page.room.width)
        if not event.dragged and event.y < len(rows.controls):
            self._pick(rows.controls[event.y].key)
        control, along = self._control, event.x - rows.track_start
        if isinstance(control, Choice) and along >= 0 and not event.dragged:
            self.state.move(control, -1 if along <= 1 else 1)
        elif isinstance(control, Slider) and (event.dragged or 0 <= along < rows.track_width):
            self.state.set(control.key, rows.value_at(control, event.x))
        self._changed()

    def _press_plot(self, event: Page.Pressed) -> None:
        for place in lay_out(self._view.panel, *event.page.room):
            for key, value in place.point_under(event.x, event.y).items():
                if any(control.key == key for control in self.state.shown_controls):
                    self.state.set(key, value)
                    self._changed()

    def _draw_controls(self, size: Size) -> list[Strip]:
        return ControlRows(self.state, size.width).lines(self._control.key)

    def _draw_tables(self, size: Size) -> list[Strip]:
        return table_lines(self._view.tables, min(size.width, WIDEST_TABLE))

    def _draw_sentence(self, size: Size) -> list[Strip]:
        return typeset.plain(self._view.sentence, size.width)

    def _draw_task(self, size: Size) -> list[Strip]:
        """The last lines, which say what to do here."""
        raise NotImplementedError
