"""Any lab: plots above, controls and figures below, then what they mean and a challenge."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip
from textual.timer import Timer

from classroom.challenges import Challenges
from exercises.i18n import _
from lessons.course import Item
from lessons.labs import Bench, Choice
from tui import theme, typeset
from tui.labs.readout import ControlRows, table_lines
from tui.plots.panel import lay_out, render_panel
from tui.screens.base import ItemScreen
from tui.widgets.key_bar import Key
from tui.widgets.page import Page

# Sweeping past the right setting does not meet a challenge. Stopping on it does.
SETTLE_SECONDS = 0.5
_WIDEST_TABLE = 56


class LabScreen(ItemScreen):
    DEFAULT_CSS = """
    #plots { height: 1fr; margin: 0 1; }
    #desk { height: auto; margin: 0 1; }
    #controls { width: 48%; height: auto; padding-right: 1; }
    #tables { width: 1fr; height: auto; padding-left: 2; }
    #sentence, #challenge { height: 2; margin: 0 1; }
    LabScreen.-tall #plots, LabScreen.-tall #desk, LabScreen.-tall #sentence { margin: 1 2 0 2; }
    LabScreen.-tall #challenge { margin: 0 2; }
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
        Binding("n", "next_item"),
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
        with Horizontal(id="desk"):
            yield Page(self._draw_controls, id="controls")
            yield Page(self._draw_tables, id="tables")
        yield Page(lambda size: typeset.plain(self._view.sentence, size.width), id="sentence")
        yield Page(self._draw_challenge, id="challenge")

    def on_mount(self) -> None:
        self.learner.record.visit(self.item.id)

    def keys(self) -> list[Key]:
        keys = [Key("←→", _("adjust"), "right"), Key("↑↓", _("control"), "down")]
        if self.challenges.all_are_met:
            keys.append(Key("enter", _("continue"), "enter"))
        elif self.challenges.current_is_met:
            keys.append(Key("enter", _("next challenge"), "enter"))
        else:
            keys.append(Key("c", _("other challenge"), "c"))
        keys.append(Key("r", _("reset"), "r"))
        return [*keys, Key("esc", _("map"), "escape"), Key("?", _("help"), "question_mark")]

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

    def action_adjust(self, steps: int) -> None:
        self.bench.move(self.bench.controls[self.picked], steps)
        self._changed()

    def action_push(self, direction: int) -> None:
        self.bench.set(self.bench.controls[self.picked].key, direction * float("inf"))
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
        if event.page.id == "controls" and event.y < len(self.bench.controls):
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

    def _press_control(self, event: Page.Pressed) -> None:
        if not event.dragged:
            self.picked = event.y
        control, rows = (
            self.bench.controls[self.picked],
            ControlRows(self.bench, event.page.room.width),
        )
        if isinstance(control, Choice):
            if event.x >= rows.track_start and not event.dragged:
                self.bench.move(control, -1 if event.x <= rows.track_start + 1 else 1)
        elif event.dragged or 0 <= event.x - rows.track_start < rows.track_width:
            self.bench.set(control.key, rows.value_at(control, event.x))
        self._changed()

    def _press_plot(self, event: Page.Pressed) -> None:
        for place in lay_out(self._view.panel, *event.page.room):
            if place.contains(event.x, event.y):
                point = place.canvas.point_at(*place.cell_under(event.x, event.y))
                keys = (place.plot.x_control, place.plot.y_control)
                for key, value in zip(keys, point, strict=True):
                    if key:
                        self.bench.set(key, value)
                self._changed()

    def _draw_controls(self, size: Size) -> list[Strip]:
        return ControlRows(self.bench, size.width).lines(self.picked)

    def _draw_tables(self, size: Size) -> list[Strip]:
        return table_lines(self._view.tables, min(size.width, _WIDEST_TABLE))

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
