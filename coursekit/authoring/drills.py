"""What a drill makes: one problem, with its known slips and its worked solution.

Texts are templates. They are filled from the keyword arguments, and from `answer`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING

from coursekit.authoring import numeric
from coursekit.authoring.markup import Block, Option, Picture, Prose, Question

if TYPE_CHECKING:  # It loads numpy.
    from coursekit.authoring.charts import Panel

Value = str | float


@dataclass(frozen=True)
class Problem:
    story: str
    question: Question
    is_rough: bool = False
    """Whether working by hand means rounding on the way."""
    picture: Picture | None = None

    @property
    def blocks(self) -> list[Block]:
        story = Prose(self.story) if self.story else None
        return [block for block in (story, self.picture, self.question) if block]


Drill = Callable[[Random], Problem | None]
"""None asks to be called again: these numbers would not tell one mistake from another."""


def number(
    story: str,
    prompt: str,
    answer: float,
    slips: Sequence[tuple[float, str]],
    solution: str,
    /,
    *,
    is_rough: bool = False,
    **values: Value,
) -> Problem | None:
    """A problem whose answer is typed. The solution has one step on each line."""
    numbers = [answer, *(value for value, _why in slips)]
    if not all(numeric.are_distinct(*pair) for pair in combinations(numbers, 2)):
        return None
    # Someone who is right but rounds too far must not be told that they made a mistake.
    if any(numeric.is_too_short(shown(round(value, 3)), shown(answer)) for value, _why in slips):
        return None
    words = {name: shown(value) for name, value in {**values, "answer": answer}.items()}
    options = [Option(words["answer"], True, _steps(solution.format_map(words)))]
    options += [Option(shown(value), False, why.format_map(words)) for value, why in slips]
    question = Question(prompt.format_map(words), tuple(options), is_numeric=True)
    return Problem(story.format_map(words), question, is_rough)


def choice(
    dice: Random,
    story: str,
    prompt: str,
    answer: str,
    slips: Sequence[tuple[str, str]],
    solution: str,
    picture: "Panel | None" = None,
) -> Problem:
    """A problem whose answer is picked from a shuffled list."""
    options = [Option(answer, True, _steps(solution))]
    options += [Option(text, False, why) for text, why in slips]
    dice.shuffle(options)
    shown_above = Picture("", picture) if picture else None
    return Problem(story, Question(prompt, tuple(options)), picture=shown_above)


def shown(value: Value) -> str:
    return value if isinstance(value, str) else numeric.as_figure(value)


def listed(values: Iterable[Value], between: str = ", ") -> str:
    return between.join(map(shown, values))


def added(values: Iterable[float]) -> str:
    """A sum as it is written: 3 − 2, not 3 + −2."""
    return listed(values, " + ").replace("+ −", "− ")


def bracketed(value: float) -> str:
    """For a number that follows an operator."""
    return f"({shown(value)})" if value < 0 else shown(value)


def table(header: Sequence[Value], *rows: Sequence[Value]) -> str:
    """A paragraph of its own, to follow a story. The first column names the rows."""
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n\n" + "\n".join(f"| {listed(row, ' | ')} |" for row in (header, rule, *rows))


def tenths(dice: Random) -> float:
    return dice.randint(1, 9) / 10


def twentieths(dice: Random) -> float:
    return dice.randint(1, 19) / 20


def three_parts(dice: Random, whole: int) -> list[int]:
    low, high = sorted(dice.sample(range(1, whole), 2))
    return [low, high - low, whole - high]


def mixed_labels(dice: Random, count: int) -> list[int]:
    """Zeros and ones in any order: at least one of each, and two of each if there is room."""
    fewest = min(2, count // 2)
    ones = dice.randint(fewest, count - fewest)
    return dice.sample([1] * ones + [0] * (count - ones), count)


def _steps(solution: str) -> str:
    return "".join(f"\n- {step}" for step in solution.split("\n"))
