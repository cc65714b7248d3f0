"""Finds a text in the lines of a file."""

import re

Location = tuple[int, int]


def matches(lines: list[str], wanted: str) -> list[Location]:
    """Where each begins. Capitals matter only if one is typed, since X and x are both in use."""
    if not wanted:
        return []
    pattern = re.compile(re.escape(wanted), 0 if wanted != wanted.lower() else re.IGNORECASE)
    return [(row, at.start()) for row, line in enumerate(lines) for at in pattern.finditer(line)]
