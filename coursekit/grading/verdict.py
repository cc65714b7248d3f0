"""The result of a check, already in the learner's language."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from coursekit.i18n import _
from coursekit.text import printable, shorten


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    ERROR = "error"
    TIMEOUT = "timeout"


class Mark(NamedTuple):
    name: str
    passed: bool | None
    """None when the check ended before reaching this group."""

    @property
    def glyph(self) -> str:
        return {True: "✓", False: "✗", None: "○"}[self.passed]


class NamedMistake(NamedTuple):
    id: str
    message: str
    lesson_step: str


class Example(NamedTuple):
    """One input on which the answer goes wrong."""

    inputs: tuple[str, ...]
    code: str
    yours: str | None
    expected: str
    """Empty in an applied exercise, whose verdict says what was measured."""
    is_reduced: bool = False
    """Whether both values were too long, and are given in the form in which they are compared."""

    def values(self) -> list[tuple[str, str]]:
        """The learner's value and the expected one, with captions of equal width."""
        pairs = [(_("yours"), self.yours), (_("expected"), self.expected)]
        if self.is_reduced:
            pairs = [(_("{value}, reduced").format(value=name), text) for name, text in pairs]
        width = max(len(caption) for caption, _value in pairs) + 1
        return [(f"{caption}:".ljust(width), value) for caption, value in pairs if value]


class SourceLine(NamedTuple):
    number: int
    text: str


def source_lines(source: bytes, numbers: Iterable[int]) -> tuple[SourceLine, ...]:
    lines = source.splitlines()
    texts = (
        (number, lines[number - 1].decode("utf-8-sig", errors="replace").strip())
        for number in numbers
        if 0 < number <= len(lines)
    )
    return tuple(SourceLine(number, printable(shorten(text, 160))) for number, text in texts)


@dataclass(frozen=True)
class Notes:
    """What the tutor adds to a verdict."""

    right: str = ""
    causes: Sequence[str] = ()
    context: Sequence[str] = ()
    """Unlike a cause, this leaves room for the exercise's own advice."""
    where: str = ""
    lines: Sequence[int] = ()
    mistakes: Sequence[str] = ()
    later_mistakes: Sequence[str] = ()
    """Those that `lines` are not about."""
    overrules: bool = False
    """Whether it saw the cause happen, so that a known mistake only resembles the answer."""
    is_pending: bool = False

    def added_to(self, verdict: "Verdict", source: bytes) -> "Verdict":
        """For an error that is the whole story."""
        words = " ".join(filter(None, [*self.causes, *self.context, self.where]))
        return replace(
            verdict,
            summary=f"{verdict.summary}\n{words}".strip(),
            lines=source_lines(source, self.lines) or verdict.lines,
        )


@dataclass(frozen=True)
class Verdict:
    status: Status
    summary: str
    marks: tuple[Mark, ...] = ()
    lines: tuple[SourceLine, ...] = ()
    """Where the first fault lies, likeliest first."""
    mistakes: tuple[NamedMistake, ...] = ()
    example: Example | None = None
    output: str = ""
    findings: tuple[str, ...] = ()
    """The kinds of what the tutor found, such as `broadcast`."""

    @property
    def line(self) -> int | None:
        return self.lines[0].number if self.lines else None

    @property
    def lesson_steps(self) -> list[str]:
        """Where the course teaches what the named mistakes get wrong, each place once."""
        return list(dict.fromkeys(m.lesson_step for m in self.mistakes if m.lesson_step))

    @property
    def message(self) -> str:
        """The explanation and its evidence as one piece of plain text."""
        lines = [self.summary]
        lines += [f"  {number} | {text}" for number, text in self.lines]
        if example := self.example:
            shown = [*example.inputs, example.code, *map(" ".join, example.values())]
            lines += [f"  {text}" for text in shown]
        return "\n".join(lines)
