"""Sets a lab's controls as lines."""

from rich.segment import Segment
from textual.strip import Strip

from coursekit.authoring.labs import Choice, LabState, Slider, TextBox
from tui.render import theme

_POINTER_WIDTH = 2


class ControlRows:
    """One row for each control: pointer, label, then a track and a value or the chosen option."""

    def __init__(self, state: LabState, width: int) -> None:
        self.state = state
        self.controls = [control for control in state.controls if not isinstance(control, TextBox)]
        self.label_width = max(len(control.label) for control in self.controls) + 1
        self.track_start = _POINTER_WIDTH + self.label_width
        sliders = [control for control in self.controls if isinstance(control, Slider)]
        ends = [
            s.template.format(value)
            for s in sliders
            for value in (s.low, s.high, s.default, s.low + s.step)
        ]
        self.value_width = max(map(len, ends), default=0) + 1
        self.track_width = max(width - self.track_start - self.value_width, 2)

    def lines(self, focused: str) -> list[Strip]:
        return [self._line(control, control.key == focused) for control in self.controls]

    def value_at(self, slider: Slider, x: int) -> float:
        fraction = (x - self.track_start) / (self.track_width - 1)
        return slider.low + fraction * (slider.high - slider.low)

    def _line(self, control: Slider | Choice, focused: bool) -> Strip:
        value = self.state.settings[control.key]
        lit = theme.ACCENT if focused else theme.MUTED
        text = theme.TEXT + theme.BOLD if focused else theme.TEXT
        segments = [
            Segment("› " if focused else "  ", lit),
            Segment(control.label.ljust(self.label_width), text if focused else lit),
        ]
        if isinstance(control, Choice):
            option = Segment(control.options[int(value)], text)
            return Strip([*segments, Segment("◂ ", lit), option, Segment(" ▸", lit)])
        along = min(max((value - control.low) / (control.high - control.low), 0), 1)
        knob = round(along * (self.track_width - 1))
        return Strip(
            [
                *segments,
                Segment("━" * knob + "●", lit),
                Segment("─" * (self.track_width - knob - 1), theme.FAINT),
                Segment(control.template.format(value).rjust(self.value_width), text),
            ]
        )
