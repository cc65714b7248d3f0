"""Fits what is drawn to the terminal: light or dark, few colours or none, ASCII.

Everything is drawn once, in the dark theme. This filter rewrites it on the way out.
"""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from coursekit.authoring.ink import Ink
from tui.render import ascii, theme

# For each dark colour: its light twin, then its place among 16 colours on dark and on light.
_TWINS = {
    theme.BACKGROUND: ("#ffffff", "black", "bright_white"),
    theme.COLOURS[Ink.TEXT]: ("#1c1c1c", "bright_white", "black"),
    theme.COLOURS[Ink.MUTED]: ("#585858", "white", "black"),
    theme.COLOURS[Ink.FAINT]: ("#949494", "bright_black", "bright_black"),
    theme.COLOURS[Ink.ACCENT]: ("#00875f", "bright_green", "green"),
    theme.COLOURS[Ink.WRONG]: ("#d70000", "bright_red", "red"),
    theme.COLOURS[Ink.CLASS_0]: ("#005fd7", "bright_cyan", "blue"),
    theme.COLOURS[Ink.CLASS_1]: ("#d75f00", "bright_yellow", "yellow"),
    theme.COLOURS[Ink.CLASS_2]: ("#af0087", "bright_magenta", "magenta"),
    theme.PANEL: ("#e4e4e4", "black", "bright_white"),
    theme.SELECTION: ("#afd7d7", "blue", "cyan"),
    theme.COARSE_SHADES[Ink.CLASS_0][-1]: ("#afd7ff", "black", "bright_white"),
    theme.COARSE_SHADES[Ink.CLASS_1][-1]: ("#ffd7af", "black", "bright_white"),
    theme.COARSE_SHADES[Ink.CLASS_2][-1]: ("#ffd7ff", "black", "bright_white"),
}


class DisplayFilter(LineFilter):
    def __init__(self, *, light: bool, colour_system: str | None) -> None:
        """`colour_system` is Rich's name for it, or None for no colour."""
        self._restyles = light or colour_system in (None, "standard")
        super().__init__(enabled=self._restyles or ascii.is_enabled())
        self.light, self.colour_system = light, colour_system
        self._restyle = lru_cache(maxsize=2048)(self._style_for)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if ascii.is_enabled():
            segments = [Segment(ascii.cells(text), style) for text, style, _ in segments]
        if self._restyles:
            return [Segment(text, style and self._restyle(style)) for text, style, _ in segments]
        return segments

    def _style_for(self, style: Style) -> Style:
        if self.colour_system is None:
            is_selected = style.bgcolor is not None and _hex(style.bgcolor) == theme.SELECTION
            return style.without_color + Style(underline=is_selected or None)
        colour = style.color and self._colour_for(style.color, is_background=False)
        background = style.bgcolor and self._colour_for(style.bgcolor, is_background=True)
        return style + Style.from_color(colour, background)

    def _colour_for(self, colour: RichColor, *, is_background: bool) -> RichColor:
        twins = _TWINS.get(_hex(colour))
        if self.colour_system == "standard":
            twins = twins or _TWINS[theme.BACKGROUND if is_background else theme.COLOURS[Ink.TEXT]]
            return RichColor.parse(twins[2 if self.light else 1])
        if twins:
            return RichColor.parse(twins[0])
        hue, saturation, lightness = Color.from_rich_color(colour).hsl
        mirrored = 1.1 - lightness if is_background else max(1.05 - lightness, 0.3)
        return Color.from_hsl(hue, saturation, min(mirrored, 1)).rich_color


def _hex(colour: RichColor) -> str:
    return colour.get_truecolor().hex
