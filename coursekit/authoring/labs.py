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
        self.reset()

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
        return self.lab.view(self.settings)
