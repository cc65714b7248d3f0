"""Patterns for the errors that a mistake raises."""

from coursekit.authoring.cases import LOG_OF_ZERO

ZERO = f"ZeroDivisionError|{LOG_OF_ZERO}"
MISALIGNED = "could not be broadcast"
BAD_PRODUCT = "mismatch in its core dimension|not aligned"
ROWS_AGAINST_CLASSES = r"broadcast together with shapes \((\d+),\d+\) \(\1,\)"
