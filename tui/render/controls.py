"""Sets controls as lines: a lab's, and the one of a lesson's picture."""

from itertools import accumulate

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from coursekit.authoring.labs import Choice, LabState, Slider, TextBox
from tui.render import theme

_POINTER_WIDTH = 2
_LONGEST_TRACK = 51
_LIT = theme.ACCENT + theme.BOLD


def _value_width(slider: Slider) -> int:
    values = slider.low, slider.high, slider.default, slider.low + slider.step
    return max(len(slider.shown(value)) for value in values)


def _track(slider: Slider, value: float, width: int, style: Style) -> list[Segment]:
    along = min(max((value - slider.low) / (slider.high - slider.low), 0), 1)
    knob = round(along * (width - 1))
    return [Segment("━" * knob + "●", style), Segment("─" * (width - knob - 1), theme.FAINT)]


def _value_along(slider: Slider, cell: int, width: int) -> float:
    return slider.low + cell / (width - 1) * (slider.high - slider.low)


class ControlRows:
    """One row for each control: pointer, label, then a track and a value or the chosen option."""

    def __init__(self, state: LabState, width: int) -> None:
        self.state = state
        self.controls = [c for c in state.shown_controls if not isinstance(c, TextBox)]
        self.label_width = max((len(control.label) for control in self.controls), default=0) + 1
        self.track_start = _POINTER_WIDTH + self.label_width
        sliders = [control for control in self.controls if isinstance(control, Slider)]
        self.value_width = max(map(_value_width, sliders), default=0) + 1
        self.track_width = max(width - self.track_start - self.value_width, 2)

    def lines(self, focused: str) -> list[Strip]:
        return [self._line(control, control.key == focused) for control in self.controls]

    def value_at(self, slider: Slider, x: int) -> float:
        return _value_along(slider, x - self.track_start, self.track_width)

    def _line(self, control: Slider | Choice, focused: bool) -> Strip:
        value = self.state.settings[control.key]
        lit = theme.ACCENT if focused else theme.MUTED
        text = theme.TEXT + theme.BOLD if focused else theme.TEXT
        segments = [
            Segment("› " if focused else "  ", lit),
            Segment(control.label.ljust(self.label_width), text if focused else lit),
        ]
        if isinstance(control, Choice):
            option = Segment(control.shown(value), text)
            return Strip([*segments, Segment("◂ ", lit), option, Segment(" ▸", lit)])
        shown = Segment(control.shown(value).rjust(self.value_width), text)
        return Strip([*segments, *_track(control, value, self.track_width, lit), shown])


class StepControl:
    """A label, then a track or the options, between the two keys that move it."""

    def __init__(self, control: Slider | Choice, value: float, width: int, arrows: bool) -> None:
        self.control, self.value = control, value
        self._keys = "↓↑" if arrows else "-+"
        self._label = f"{control.label} "
        if isinstance(control, Slider):
            self._label += control.shown(value).rjust(_value_width(control)) + " "
        self._start = cell_len(self._label) + 3
        room = width - self._start - 2
        if isinstance(control, Slider):
            self._middle = _track(control, value, max(min(room, _LONGEST_TRACK), 2), theme.ACCENT)
            return
        self._middle = [
            Segment(f"[{option}]", _LIT) if n == value else Segment(f" {option} ", theme.MUTED)
            for n, option in enumerate(control.options)
        ]
        if Segment.get_line_length(self._middle) > room:
            self._middle = [self._middle[int(value)]]

    def line(self) -> Strip:
        less, more = Segment(f" {self._keys[0]} ", _LIT), Segment(f" {self._keys[1]}", _LIT)
        return Strip([Segment(self._label, theme.TEXT + theme.BOLD), less, *self._middle, more])

    def value_under(self, x: int, dragged: bool) -> float | None:
        control, along = self.control, x - self._start
        ends = list(accumulate(segment.cell_length for segment in self._middle))
        is_inside = 0 <= along < ends[-1]
        if isinstance(control, Slider) and (is_inside or dragged):
            return _value_along(control, along, ends[-1])
        if dragged or not -3 <= along < ends[-1] + 3:
            return None
        if is_inside and len(ends) > 1:
            return sum(end <= along for end in ends)
        return control.moved(self.value, -1 if along < 0 else 1)
