"""Controls in words, and the settings that `--set` gives them."""

import math

from coursekit.authoring.calculator import Unreadable, calculate
from coursekit.authoring.labs import Choice, Control, Slider, TextBox
from coursekit.course.search import fold
from coursekit.i18n import _

_MOST_STRIDES = 5


class SettingError(Exception):
    """Said to the person as it stands."""


def setting_of(control: Control, typed: str) -> float | str:
    """A choice goes by its words, or else by its number from 1."""
    if isinstance(control, TextBox):
        return control.snap(typed)
    if isinstance(control, Choice):
        for names in ([fold(option).strip() for option in control.options], _numbers(control)):
            if fold(typed).strip() in names:
                return names.index(fold(typed).strip())
    else:
        try:
            value = float(calculate(typed))
        except Unreadable:
            value = math.nan
        if control.low <= value <= control.high:
            return control.snap(value)
    problem = _("{key} cannot be “{typed}”. It is {range}.")
    raise SettingError(problem.format(key=control.key, typed=typed, range=range_of(control)))


def _numbers(choice: Choice) -> list[str]:
    """None where the options are themselves numbers, since 3 could then mean either."""
    if any(option.strip().isdecimal() for option in choice.options):
        return []
    return [str(n + 1) for n in range(len(choice.options))]


def range_of(control: Control) -> str:
    if isinstance(control, Slider):
        words = _("a number from {low:g} to {high:g}, in steps of {step:g}")
        return words.format(low=control.low, high=control.high, step=control.step)
    if isinstance(control, Choice):
        numbered = (f"{n}: {o}" for n, o in zip(_numbers(control), control.options, strict=False))
        options = "; ".join(numbered) or "; ".join(control.options)
        return _("one of these ({options})").format(options=options)
    return _("any text")


def shown(control: Control, value: float | str) -> str:
    if isinstance(control, TextBox) or isinstance(value, str):
        return f"{control.label} = “{value}”"
    return f"{control.label} = {control.shown(value).strip()}"


def samples(control: Slider | Choice) -> list[float]:
    """Every option, or evenly spread settings that include both ends."""
    if isinstance(control, Choice):
        return list(range(len(control.options)))
    steps = round((control.high - control.low) / control.step)
    stride = max(math.ceil(steps / _MOST_STRIDES), 1)
    return [control.moved(control.low, n) for n in (*range(0, steps, stride), steps)]
