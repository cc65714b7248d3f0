"""What a learner's code printed, cut to a size that can be read."""

from coursekit.i18n import ngettext
from coursekit.text import printable, shorten

_MAX_LINE_LENGTH = 500


def excerpt(output: str, most_lines: int) -> str:
    """The start and the end of the output, safe to show on a terminal."""
    lines = output.rstrip().split("\n")
    if len(lines) > most_lines:
        half = most_lines // 2
        count = len(lines) - 2 * half
        gap = ngettext("… {count} more line …", "… {count} more lines …", count).format(count=count)
        lines = [*lines[:half], gap, *lines[-half:]]
    return "\n".join(printable(shorten(line.rstrip("\r"), _MAX_LINE_LENGTH)) for line in lines)
