"""The roles that colours play. The theme decides what they look like."""

from enum import IntEnum
from typing import NamedTuple


class Ink(IntEnum):
    TEXT = 0
    MUTED = 1
    FAINT = 2
    ACCENT = 3
    WRONG = 4
    CLASS_0 = 5
    CLASS_1 = 6
    CLASS_2 = 7


class Inked(NamedTuple):
    text: str
    ink: Ink


CLASS_INKS = (Ink.CLASS_0, Ink.CLASS_1, Ink.CLASS_2)
CLASS_GLYPHS = ("○", "▲", "■")


def class_keys(*names: str) -> list[Inked]:
    return [Inked(f"{CLASS_GLYPHS[k]} {name}", CLASS_INKS[k]) for k, name in enumerate(names)]
