"""What someone wants studied, and how the work tells of its progress."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Progress = Callable[[str, float], None]
"""Told what is being done and the share of the work behind it. It cancels by raising."""


class Costs(NamedTuple):
    fp: float = 1
    fn: float = 1


@dataclass(frozen=True)
class Request:
    label: str
    score: str | None = None
    """With no score column, models are fitted."""
    positive: str | None = None
    features: tuple[str, ...] | None = None
    """None is every column that can serve."""
    ignore: tuple[str, ...] = ()
    decimal: str | None = None
    percent: bool | None = None
    """Whether bare scores are out of 100. None leaves it to the column's heading."""
    can_ask: bool = True
    """With nobody to ask, models can still be fitted to two classes with no positive one."""
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    """Further cells that count as gaps: `VALUE` in any column, or `COLUMN=VALUE`."""
    references: tuple[str, ...] = ()
    """Each is `COLUMN=CATEGORY`."""
    group: str | None = None
    time: str | None = None
