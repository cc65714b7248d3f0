"""The result of a check, already in the learner's language."""

from dataclasses import dataclass
from enum import StrEnum

from coursekit.i18n import _


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Mark:
    name: str
    passed: bool | None
    """None when the check ended before reaching this group."""

    @property
    def glyph(self) -> str:
        return {True: "✓", False: "✗", None: "○"}[self.passed]


@dataclass(frozen=True)
class NamedMistake:
    id: str
    message: str
    lesson_step: str


@dataclass(frozen=True)
class Example:
    """One input on which the answer goes wrong."""

    inputs: tuple[str, ...]
    code: str
    yours: str | None
    expected: str
    is_reduced: bool = False
    """Whether both values were too long, and are given in the form in which they are compared."""

    def values(self) -> list[tuple[str, str]]:
        """The learner's value and the expected one, with captions of equal width."""
        pairs = [(_("yours"), self.yours), (_("expected"), self.expected)]
        if self.is_reduced:
            pairs = [(_("{value}, reduced").format(value=name), text) for name, text in pairs]
        width = max(len(caption) for caption, _value in pairs) + 1
        return [(f"{caption}:".ljust(width), value) for caption, value in pairs if value]


@dataclass(frozen=True)
class Verdict:
    status: Status
    summary: str
    marks: tuple[Mark, ...] = ()
    line: int | None = None
    source_line: str = ""
    mistakes: tuple[NamedMistake, ...] = ()
    example: Example | None = None
    output: str = ""

    @property
    def lesson_steps(self) -> list[str]:
        """Where the course teaches what the named mistakes get wrong, each place once."""
        return list(dict.fromkeys(m.lesson_step for m in self.mistakes if m.lesson_step))

    @property
    def message(self) -> str:
        """The explanation and its evidence as one piece of plain text."""
        lines = [self.summary]
        if self.source_line:
            lines.append(f"  {self.line} | {self.source_line}")
        if example := self.example:
            shown = [*example.inputs, example.code, *map(" ".join, example.values())]
            lines += [f"  {text}" for text in shown]
        return "\n".join(lines)
