"""What a learner's code printed, cut to a size that can be read."""

from coursekit.i18n import _
from coursekit.text import printable, shorten

_MAX_LINE_LENGTH = 500


def excerpt(output: str, most_lines: int) -> str:
    """The start and the end of the output, safe to show on a terminal."""
    lines = output.rstrip().split("\n")
    if len(lines) > most_lines:
        half = most_lines // 2
        gap = _("… {count} more lines …").format(count=len(lines) - 2 * half)
        lines = [*lines[:half], gap, *lines[-half:]]
    return "\n".join(printable(shorten(line.rstrip("\r"), _MAX_LINE_LENGTH)) for line in lines)
