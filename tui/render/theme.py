"""Colours. Each is one of xterm's 256, so the app looks the same where SSH drops COLORTERM."""

import math
from functools import cache

from rich.console import Console
from rich.style import Style
from rich.theme import Theme as RichTheme
from textual.color import Color
from textual.theme import Theme

from coursekit.authoring.ink import Ink

BACKGROUND = "#1c1c1c"
PANEL = "#303030"
SELECTION = "#005f5f"
COLOURS = {
    Ink.TEXT: "#e4e4e4",
    Ink.MUTED: "#a8a8a8",
    Ink.FAINT: "#6c6c6c",
    Ink.ACCENT: "#5fd7af",
    Ink.WRONG: "#ff8787",
    # Blue, orange and pink stay apart under the common kinds of colour blindness.
    Ink.CLASS_0: "#5fafff",
    Ink.CLASS_1: "#ffaf00",
    Ink.CLASS_2: "#ff87d7",
}
COARSE_SHADES = {
    Ink.CLASS_0: (BACKGROUND, PANEL, "#00005f"),
    Ink.CLASS_1: (BACKGROUND, PANEL, "#5f5f00"),
    Ink.CLASS_2: (BACKGROUND, PANEL, "#5f005f"),
}
STYLES = {ink: Style(color=colour) for ink, colour in COLOURS.items()}
TEXT, MUTED, FAINT = STYLES[Ink.TEXT], STYLES[Ink.MUTED], STYLES[Ink.FAINT]
ACCENT, WRONG = STYLES[Ink.ACCENT], STYLES[Ink.WRONG]
BOLD = Style(bold=True)
CODE = Style(color="#afd7ff")

SYNTAX = {
    "keyword": Style(color="#d7afff"),
    "string": Style(color="#afd787"),
    "number": Style(color="#ffd787"),
    "comment": Style(color="#949494", italic=True),
    "function": CODE,
}
MARKDOWN_THEME = RichTheme(
    {
        "markdown.code": CODE,
        "markdown.item.bullet": ACCENT,
        "markdown.table.border": FAINT,
        "markdown.table.header": MUTED,
    }
)
THEME = Theme(
    name="clasifica",
    primary=COLOURS[Ink.ACCENT],
    accent=COLOURS[Ink.ACCENT],
    success=COLOURS[Ink.ACCENT],
    warning=COLOURS[Ink.CLASS_1],
    error=COLOURS[Ink.WRONG],
    foreground=COLOURS[Ink.TEXT],
    background=BACKGROUND,
    surface=BACKGROUND,
    panel=PANEL,
    variables={
        "scrollbar": COLOURS[Ink.FAINT],
        "scrollbar-background": BACKGROUND,
        "scrollbar-corner-color": BACKGROUND,
    },
)

_SHADE_LEVELS = 5
_STRONGEST_SHADE = 0.28


def shade(ink: Ink, strength: float) -> Style:
    """A background in a class's colour, for a strength from 0 to 1."""
    return _shade(ink, math.ceil(strength * _SHADE_LEVELS - 0.05))


@cache
def _shade(ink: Ink, level: int) -> Style:
    if Console(force_terminal=True).color_system != "truecolor":
        # Rounded to 256 colours, the dark blends of different classes turn the same grey.
        return Style(bgcolor=COARSE_SHADES[ink][min((level + 1) // 2, 2)])
    strength = _STRONGEST_SHADE * level / _SHADE_LEVELS
    return Style(bgcolor=Color.parse(BACKGROUND).blend(Color.parse(COLOURS[ink]), strength).hex)
