"""What a lesson's `lab.py` is written in, and the state of a lab in use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from coursekit.text import printable

if TYPE_CHECKING:  # These load numpy, which the palette's text box does without.
    from coursekit.authoring.charts import Panel, Table

Settings = Mapping[str, Any]
"""Each control's value, by key. A choice's is the position of its option; a text box's, a str."""
_REVEALED = "_revealed"


@dataclass(frozen=True)
class Slider:
    key: str
    label: str
    low: float
    high: float
    step: float
    default: float
    template: str = "{:.2f}"

    def snap(self, value: float) -> float:
        steps = round((min(max(value, self.low), self.high) - self.low) / self.step)
        # Rounding makes 0.3 exactly 0.3, and adding 0 turns -0 into 0.
        return round(self.low + steps * self.step, 10) + 0.0

    def moved(self, value: float, steps: int) -> float:
        return self.snap(value + steps * self.step)

    def shown(self, value: float) -> str:
        return self.template.format(value)


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    options: tuple[str, ...]
    default: float = 0

    def snap(self, value: float) -> float:
        return round(min(max(value, 0), len(self.options) - 1))

    def moved(self, value: float, steps: int) -> float:
        return (value + (1 if steps > 0 else -1)) % len(self.options)

    def shown(self, value: float) -> str:
        return self.options[int(value)]


@dataclass(frozen=True)
class TextBox:
    """A line to type in. It gets a row of its own, above the other controls."""

    key: str
    label: str
    default: str
    most_characters: int = 200

    def snap(self, value: str) -> str:
        return " ".join(printable(value).replace("\t", " ").split("\n"))[: self.most_characters]


Control = Slider | Choice | TextBox


@dataclass(frozen=True)
class Interactive:
    """A lesson's picture with one control."""

    control: Slider | Choice
    view: Callable[[float], tuple["Panel", str]]
    """For a setting: the panel, and a sentence of one line that says what it shows."""


def shows(settings: Settings, name: str) -> bool:
    """For `Lab.view`: whether the learner has come to this figure. See `Challenge.needs`."""
    return _REVEALED not in settings or name in settings[_REVEALED]


@dataclass(frozen=True)
class View:
    panel: "Panel"
    tables: Sequence["Table"]
    sentence: str
    """What the present state means."""


@dataclass(frozen=True)
class Challenge:
    id: str
    task: str
    takeaway: str
    is_met: Callable[[Settings], bool]
    solution: Settings
    """Changes to the opening settings that meet it. The tests apply them in order."""
    needs: Sequence[str] = ()
    """The controls' keys, and the names given to `shows`, that it reveals. By default, all."""
    hints: Sequence[str] = ()


class Lab(ABC):
    """Made afresh when the language changes, so it may cache what it has translated."""

    @abstractmethod
    def controls(self, settings: Settings) -> Sequence[Control]:
        """The controls, the first being focused. `settings` is empty when the lab opens."""

    @abstractmethod
    def view(self, settings: Settings) -> View: ...

    @abstractmethod
    def challenges(self) -> Sequence[Challenge]: ...


class LabState:
    """A lab, and where its controls stand."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.revealed: frozenset[str] | None = None
        """The controls and figures that show, or None for all."""
        self.reset()

    @property
    def shown_controls(self) -> list[Control]:
        return [c for c in self.controls if self.revealed is None or c.key in self.revealed]

    def reveal(self, names: frozenset[str] | None) -> None:
        """A control that is hidden goes back to its default, where it cannot get in the way."""
        self.revealed = names
        for position in range(len(self.controls)):
            if (control := self.controls[position]) not in self.shown_controls:
                self.set(control.key, control.default)

    def reset(self) -> None:
        self.controls = self.lab.controls({})
        self.settings: dict[str, Any] = {control.key: control.default for control in self.controls}

    def replace_lab(self, lab: Lab) -> None:
        """The same lab in another language, with the controls left as they are."""
        untouched = {c.key for c in self.controls if self.settings[c.key] == c.default}
        self.lab = lab
        self.controls = lab.controls(self.settings)
        self.settings |= {c.key: c.default for c in self.controls if c.key in untouched}

    def set(self, key: str, value: Any) -> None:
        before = {control.key: control for control in self.controls}
        self.settings[key] = before[key].snap(value)
        self.controls = self.lab.controls(self.settings)
        for control in self.controls:
            if control != before[control.key]:  # Its range has changed under it.
                self.settings[control.key] = control.default

    def move(self, control: Slider | Choice, steps: int) -> None:
        self.set(control.key, control.moved(self.settings[control.key], steps))

    def view(self) -> View:
        if self.revealed is None:
            return self.lab.view(self.settings)
        return self.lab.view(self.settings | {_REVEALED: self.revealed})


def revealed_by(challenges: Sequence[Challenge]) -> frozenset[str] | None:
    """What these challenges need between them, or None for everything."""
    if not all(challenge.needs for challenge in challenges):
        return None
    return frozenset(name for challenge in challenges for name in challenge.needs)
