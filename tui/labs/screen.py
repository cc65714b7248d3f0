"""Any lab: plots above, controls and figures below, then what they mean and a challenge."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip
from textual.timer import Timer

from classroom.challenges import Challenges
from exercises.i18n import _
from lessons.course import Item
from lessons.labs import Bench, Choice, Control, Slider, TextBox
from tui import theme, typeset
from tui.labs.controls import ControlRows
from tui.plots.panel import WIDEST_TABLE, lay_out, render_panel
from tui.plots.tables import table_lines
from tui.screens.base import ItemScreen
from tui.widgets.key_bar import Key
from tui.widgets.page import Page
from tui.widgets.text_box import edited, text_box_line

# Sweeping past the right setting does not meet a challenge. Stopping on it does.
SETTLE_SECONDS = 0.5


class LabScreen(ItemScreen):
    DEFAULT_CSS = """
    #plots { height: 1fr; margin: 0 1; }
    #typed { height: auto; margin: 0 1; }
    #desk { height: auto; margin: 0 1; }
    #controls { width: 48%; height: auto; padding-right: 1; }
    #tables { width: 1fr; height: auto; padding-left: 2; }
    #sentence, #challenge { height: auto; min-height: 2; margin: 0 1; }
    LabScreen.-tall #plots, LabScreen.-tall #desk, LabScreen.-tall #sentence { margin: 1 2 0 2; }
    LabScreen.-tall #typed, LabScreen.-tall #challenge { margin: 0 2; }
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
        Binding("c", "next_challenge"),
        Binding("enter", "proceed"),
        Binding("n,ctrl+n", "next_item"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, item: Item) -> None:
        super().__init__(item)
        self.bench = Bench(item.lesson.make_lab())
        self.challenges = Challenges(item.id, self.bench, self.learner.record)
        self.picked = 0
        self._view = self.bench.view()
        self._stale = False
        self._settling: Timer | None = None

    def compose_body(self) -> ComposeResult:
        yield Page(lambda size: render_panel(self._view.panel, *size), id="plots")
        if isinstance(self._control, TextBox):
            yield Page(self._draw_text_boxes, id="typed")
        with Horizontal(id="desk"):
            yield Page(self._draw_controls, id="controls")
            yield Page(self._draw_tables, id="tables")
        yield Page(lambda size: typeset.plain(self._view.sentence, size.width), id="sentence")
        yield Page(self._draw_challenge, id="challenge")

    def on_mount(self) -> None:
        self.learner.record.visit(self.item.id)

    def keys(self) -> list[Key]:
        keys = [Key("←→", _("adjust"), "right"), Key("↑↓", _("control"), "down")]
        is_typing = isinstance(self._control, TextBox)
        if is_typing:
            keys[0] = Key("^u", _("clear"), "ctrl+u")
        if self.challenges.all_are_met:
            keys.append(Key("enter", _("continue"), "enter"))
        elif self.challenges.current_is_met:
            keys.append(Key("enter", _("next challenge"), "enter"))
        elif not is_typing:
            keys.append(Key("c", _("other challenge"), "c"))
        if not is_typing:
            keys.append(Key("r", _("reset"), "r"))
        help_key = Key("f8" if is_typing else "?", _("help"), "f8")
        return [*keys, Key("esc", _("map"), "escape"), help_key]

    def help_rows(self) -> list[tuple[str, str]]:
        return [
            ("← →", _("Adjust the control. With shift, ten steps at a time.")),
            ("home end", _("Push it to either end.")),
            ("↑ ↓  tab", _("Pick another control.")),
            (_("mouse"), _("Click or drag on a slider, or on a plot.")),
            ("r", _("Put every control back.")),
            ("c", _("Show another challenge. To meet one, stop on a setting that solves it.")),
            ("n", _("Go on to what follows this lab.")),
            ("esc", _("Back to the course map.")),
        ]

    def language_changed(self) -> None:
        self.bench.replace_lab(self.item.lesson.make_lab())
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

    def action_next_challenge(self) -> None:
        self.challenges.advance()
        self._changed()

    def action_proceed(self) -> None:
        if self.challenges.all_are_met:
            self.action_next_item()
        elif self.challenges.current_is_met:
            self.action_next_challenge()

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
        if self._settling:
            self._settling.stop()
        self._settling = self.set_timer(SETTLE_SECONDS, self._settled)

    def _settled(self) -> None:
        self.challenges.check()
        self.redraw()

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

    def _draw_challenge(self, size: Size) -> list[Strip]:
        challenges = self.challenges
        count = f"{challenges.position + 1}/{len(challenges.all)}"
        if challenges.current_is_met:
            lead, text = _("✓ Solved {count}"), challenges.current.takeaway
        else:
            lead, text = _("Challenge {count}"), challenges.current.task
        lead = lead.format(count=count) + " "
        body = typeset.plain(text, size.width - len(lead))
        return typeset.hang(body, lead, theme.ACCENT + theme.BOLD)
