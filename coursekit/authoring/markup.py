"""Reads the Markdown of lessons and tasks into steps and blocks. See docs/authoring.md."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from textwrap import dedent
from typing import TYPE_CHECKING, NamedTuple

from coursekit.i18n import _

if TYPE_CHECKING:  # It loads numpy.
    from coursekit.authoring.charts import Panel

MOST_OPTIONS = 5

_FENCE_OR_TITLE = re.compile(r"^```|^## +(.+)$", re.M)
_STEP_ID = re.compile(r"\{#([\w-]{1,60})\}$")
_OPTIONAL = re.compile(r" *\{\.optional\}$| +\.optional(?=\}$)")
_FENCE = re.compile(r"^``` *(.*)\n((?:(?!```).*\n)*+)(```[ \t]*$)?", re.M)
_OPTION = re.compile(r"^[-*] \[([ xX]?)\] +(.+)((?:\n+[ \t]+\S.*)*)", re.M)
FIGURE = re.compile(r"\{\{(\w+):([^{}]+)\}\}")


class MarkupError(ValueError):
    def __init__(self, message: str, text_before: str = "") -> None:
        super().__init__(message)
        self.lines_before = text_before.count("\n")


@dataclass(frozen=True)
class Prose:
    markdown: str


@dataclass(frozen=True)
class Formula:
    tex: str


@dataclass(frozen=True)
class Code:
    source: str


@dataclass(frozen=True)
class Output:
    text: str


@dataclass(frozen=True)
class Picture:
    name: str
    panel: "Panel | None" = field(default=None, compare=False, repr=False)
    """A drill draws its own. A lesson's is looked up by name."""


class Option(NamedTuple):
    text: str
    correct: bool
    explanation: str


@dataclass(frozen=True)
class Question:
    prompt: str
    options: tuple[Option, ...]
    is_numeric: bool = False
    """The learner types a number. The options are then hidden: the answer, and known slips."""

    def order(self, seed: str) -> list[int]:
        """The options' positions, shuffled so that a place tells nothing."""
        return Random(seed).sample(range(len(self.options)), len(self.options))


Block = Prose | Formula | Code | Output | Picture | Question


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    source: str
    path: Path = Path()
    line: int = 1
    """Where `source` begins in that file."""
    is_optional: bool = False
    """Nothing later depends on it."""

    @property
    def has_question(self) -> bool:
        return re.search(r"``` *(question|number)", self.source) is not None


def question_in(blocks: Iterable[Block]) -> Question | None:
    return next((block for block in blocks if isinstance(block, Question)), None)


def read_steps(text: str, path: Path = Path(), line: int = 1, title: str = "") -> list[Step]:
    """`text` begins at this line of the file. What precedes its first `##` gets this title."""
    steps: list[Step] = []
    start, is_fenced = 0, False

    def end_step(end: int) -> None:
        source = text[start:end]
        if start or re.sub(r"^# .*", "", source.strip()):  # A lone `# Title` makes no step.
            blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
            heading, marks = _OPTIONAL.subn("", title)
            step_id, words = _id_and_title(heading) if start else ("start", title)
            step_id = step_id or f"step-{len(steps) + 1}"
            steps.append(Step(step_id, words, source.strip(), path, line + blank_lines, marks > 0))

    for found in _FENCE_OR_TITLE.finditer(text):
        if not found[1]:
            is_fenced = not is_fenced
        elif not is_fenced:
            end_step(found.start())
            line += text.count("\n", start, found.end())
            start, title = found.end(), found[1].strip()
    end_step(len(text))
    return steps


def _id_and_title(heading: str) -> tuple[str, str]:
    if written := _STEP_ID.search(heading):
        return written[1], heading[: written.start()].strip()
    unaccented = unicodedata.normalize("NFKD", heading.lower()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", unaccented))[:60], heading


def fill_figures(text: str, values: Callable[[], Mapping[str, float]]) -> str:
    """Replace each {{name:format}}. `values` is only called if there is one."""

    def figure(found: re.Match[str]) -> str:
        before = text[: found.start()]
        if found[1] not in values():
            raise MarkupError(_("figures.py gives no “{name}”.").format(name=found[1]), before)
        try:
            printed = format(values()[found[1]], found[2])
        except (ValueError, TypeError) as error:
            raise MarkupError(f"{found[0]}: {error}", before) from None
        fence = before.split("```")
        is_literal = len(fence) % 2 == 0 and fence[-1].startswith(("output", "python", "math"))
        if is_literal:
            return printed
        if "," in found[2]:  # To many readers of Spanish, 1,024 is a little more than 1.
            printed = printed.replace(",", _("1,000").strip("10"))
        return re.sub(r"^-", "−", printed)

    return FIGURE.sub(figure, text)


def read_blocks(text: str) -> Iterator[Block]:
    """Raises MarkupError. A fence of an unknown kind is shown as it is typed."""
    position = 0
    for fence in _FENCE.finditer(text):
        if prose := text[position : fence.start()].strip():
            yield Prose(prose)
        try:
            if not fence[3]:
                raise MarkupError(_("This block needs a line of ``` to close it."))
            yield _FENCES.get(fence[1].strip(), Output)(fence[2].removesuffix("\n"))
        except MarkupError as error:
            raise MarkupError(str(error), text[: fence.start()]) from None
        position = fence.end()
    if prose := text[position:].strip():
        yield Prose(prose)


def _read_question(text: str, is_numeric: bool = False) -> Question:
    options = tuple(
        Option(option.strip(), mark in ("x", "X"), dedent(explanation).strip())
        for mark, option, explanation in _OPTION.findall(text)
    )
    if sum(option.correct for option in options) != 1:
        raise MarkupError(_("A question needs one right option, marked - [x]."))
    if len(options) > MOST_OPTIONS and not is_numeric:
        raise MarkupError(
            _("A question can have at most {most} options.").format(most=MOST_OPTIONS)
        )
    if is_numeric:
        from coursekit.authoring.numeric import is_number  # Most launches need no calculator.

        if wrong := [option.text for option in options if not is_number(option.text)]:
            raise MarkupError(_("“{option}” is not a number.").format(option=wrong[0]))
    return Question(_OPTION.sub("", text).strip(), options, is_numeric)


_FENCES: dict[str, Callable[[str], Block]] = {
    "math": Formula,
    "python": Code,
    "output": Output,
    "plot": lambda name: Picture(name.strip()),
    "question": _read_question,
    "number": partial(_read_question, is_numeric=True),
}
