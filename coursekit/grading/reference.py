"""An exercise's cases, and what the engine gives on them, with or without mistakes in it."""

import inspect
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from types import ModuleType
from typing import Any

import numpy as np

from coursekit.authoring.cases import Group, Mistake
from coursekit.course.exercise import Exercise
from coursekit.sandbox.case import Case

SEED = 0
"""One fixed seed makes a verdict repeatable. The tests try many others."""
_SWAPPING = threading.Lock()


@dataclass(frozen=True, eq=False)
class Trial:
    group: Group
    case: Case
    expected: Any


class Reference:
    def __init__(self, exercise: Exercise, seed: int = SEED) -> None:
        self.exercise = exercise
        cases = exercise.module("cases")
        self.module: ModuleType = cases.REFERENCE
        self.groups: list[Group] = cases.groups(np.random.default_rng(seed))
        self.trials = [
            Trial(group, case, case.evaluate(vars(self.module)))
            for group in self.groups
            for case in group.cases
        ]

    @property
    def cases(self) -> tuple[Case, ...]:
        return tuple(trial.case for trial in self.trials)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return list(self.exercise.module("mistakes").MISTAKES)

    def variant(self, mistakes: Sequence[Mistake]) -> Callable[[Case], Any]:
        """Evaluates cases on a private copy of the engine's module, with these steps swapped."""

        def evaluate(case: Case) -> Any:
            with _SWAPPING, _swapped(self.module, mistakes) as names, np.errstate(all="ignore"):
                return case.evaluate(names)

        return evaluate


@cache
def reference_for(exercise: Exercise) -> Reference:
    return Reference(exercise)


@cache
def _copy_of(module: ModuleType) -> ModuleType:
    copy = ModuleType(module.__name__)
    exec(inspect.getsource(module), vars(copy))
    return copy


@contextmanager
def _swapped(module: ModuleType, mistakes: Sequence[Mistake]) -> Iterator[Mapping[str, Any]]:
    """Swapping and putting back is far quicker than a new copy for each of a thousand pairs."""
    copy, originals = _copy_of(module), []
    try:
        for mistake in mistakes:
            owner_name, _, name = mistake.replaces.rpartition(".")
            owner = getattr(copy, owner_name) if owner_name else copy
            wrong = _wrap(getattr(owner, name), mistake.wrong)
            originals.append((owner, name, vars(owner).get(name)))
            setattr(owner, name, wrong)
        yield vars(copy)
    finally:
        for owner, name, original in reversed(originals):
            if original is None:  # It was inherited.
                delattr(owner, name)
            else:
                setattr(owner, name, original)


def _wrap(right: Callable[..., Any], wrong: Callable[..., Any]) -> Callable[..., Any]:
    """A plain function rather than a partial, so that it can stand in for a method."""
    return lambda *arguments, **keywords: wrong(right, *arguments, **keywords)
