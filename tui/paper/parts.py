"""What a handout is made of, whichever format it is written in."""

from collections.abc import Sequence
from dataclasses import dataclass

from coursekit.authoring.charts import Panel
from coursekit.authoring.markup import Code, Formula, Output, Prose


@dataclass(frozen=True)
class Heading:
    level: int
    """1 for a lesson, lab or exercise, and more for a part of one."""
    text: str
    is_lesson: bool = False


@dataclass(frozen=True)
class Note:
    """Plain words, unlike Prose, which is Markdown."""

    text: str
    items: Sequence[str] = ()


@dataclass(frozen=True)
class Drawing:
    panel: Panel
    caption: str = ""


@dataclass(frozen=True)
class Asked:
    """In Markdown. With no options, the answer is a number."""

    prompt: str
    options: Sequence[str]


@dataclass(frozen=True)
class Answer:
    parts: Sequence["Part"]


Part = Heading | Note | Drawing | Asked | Answer | Prose | Formula | Code | Output
LETTERS = "abcde"
