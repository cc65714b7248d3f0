"""A single line to type in."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip

from coursekit.authoring.labs import TextBox
from tui.render import theme


def edited(text: str, key: events.Key) -> str | None:
    """The text after this key, or None if the key does not edit."""
    if key.is_printable:
        return f"{text}{key.character}"
    last_word = len(text.rstrip().rpartition(" ")[2]) + len(text) - len(text.rstrip())
    return {"backspace": text[:-1], "ctrl+w": text[: len(text) - last_word], "ctrl+u": ""}.get(
        key.key
    )


def text_box_line(box: TextBox, text: str, focused: bool, width: int) -> Strip:
    lead = f"{'›' if focused else ' '} {box.label} "
    room = max(width - len(lead) - 1, 1)
    while cell_len(text) > room:
        text = text[1:]
    field = theme.TEXT + Style(bgcolor=theme.PANEL)
    return Strip(
        [
            Segment(lead, theme.ACCENT if focused else theme.MUTED),
            Segment(text, field),
            Segment(" ", field + Style(reverse=focused)),
            Segment(" " * (room - cell_len(text)), field),
        ]
    )
