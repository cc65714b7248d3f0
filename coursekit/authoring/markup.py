"""Reads the Markdown of lessons and tasks into steps and blocks. See docs/authoring.md."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from textwrap import dedent

_STEP = re.compile(r"^## (.+) \{#([a-z0-9-]+)\}$", re.M)
_FENCE = re.compile(r"^```(\w+)\n(.*?)\n```$", re.M | re.S)
_OPTION = re.compile(r"^- \[([ x])\] (.+)\n((?:  .+\n?)+)", re.M)
FIGURE = re.compile(r"\{\{(\w+):([^{}]+)\}\}")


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


@dataclass(frozen=True)
class Option:
    text: str
    correct: bool
    explanation: str


@dataclass(frozen=True)
class Question:
    prompt: str
    options: tuple[Option, ...]
    is_numeric: bool = False
    """The learner types a number. The options are then hidden: the answer, and known slips."""


Block = Prose | Formula | Code | Output | Picture | Question


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    source: str

    @property
    def has_question(self) -> bool:
        return "```question" in self.source or "```number" in self.source


def question_in(blocks: Iterable[Block]) -> Question | None:
    return next((block for block in blocks if isinstance(block, Question)), None)


def read_steps(text: str) -> list[Step]:
    parts = _STEP.split(text)[1:]
    return [
        Step(id, title, source.strip())
        for title, id, source in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    ]


def fill_figures(text: str, values: Callable[[], Mapping[str, float]]) -> str:
    """Replace each {{name:format}}. `values` is only called if there is one."""

    def figure(found: re.Match[str]) -> str:
        printed = format(values()[found[1]], found[2])
        fence = text[: found.start()].split("```")
        is_literal = len(fence) % 2 == 0 and fence[-1].startswith(("output", "python", "math"))
        return printed if is_literal else re.sub(r"^-", "−", printed)

    return FIGURE.sub(figure, text)


def read_blocks(text: str) -> Iterator[Block]:
    position = 0
    for fence in _FENCE.finditer(text):
        if prose := text[position : fence.start()].strip():
            yield Prose(prose)
        yield _FENCES[fence[1]](fence[2])
        position = fence.end()
    if prose := text[position:].strip():
        yield Prose(prose)


def _read_question(text: str, is_numeric: bool = False) -> Question:
    options = tuple(
        Option(option, mark == "x", dedent(explanation).strip())
        for mark, option, explanation in _OPTION.findall(text)
    )
    prompt = _OPTION.sub("", text).strip()
    if "- [" in prompt or sum(option.correct for option in options) != 1:
        raise ValueError(f"a question needs one right option, and each explained: {prompt}")
    return Question(prompt, options, is_numeric)


_FENCES: dict[str, Callable[[str], Block]] = {
    "math": Formula,
    "python": Code,
    "output": Output,
    "plot": Picture,
    "question": _read_question,
    "number": partial(_read_question, is_numeric=True),
}
