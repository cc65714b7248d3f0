"""Turns lines into comments, and back."""

import re


def toggled(lines: list[str]) -> list[str]:
    """If any line is code, all get a # in one column. Otherwise each loses its first."""
    written = [line for line in lines if line.strip()]
    if all(line.lstrip().startswith("#") for line in written):
        return [re.sub("# ?", "", line, count=1) for line in lines]
    column = min(len(line) - len(line.lstrip()) for line in written)
    return [f"{line[:column]}# {line[column:]}" if line.strip() else line for line in lines]
