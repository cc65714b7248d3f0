"""An exercise's cases, and what the engine gives on them, with or without mistakes in it."""

import codecs
import copy
import hashlib
import inspect
import pickle
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property
from types import ModuleType
from typing import Any, Self

import numpy as np

from coursekit.authoring.cases import Group, Judged, Mistake
from coursekit.course.contents import has_step
from coursekit.course.exercise import Exercise
from coursekit.course.folder import Folder
from coursekit.course.manifest import resolve
from coursekit.sandbox.case import Case
from coursekit.sandbox.job import Outcome, Result

SEED = 0
"""One fixed seed makes a verdict repeatable. The tests try many others."""
_CONFIRMING_CASES = 2
"""For each line of code in each group."""
_SWAPPING = threading.Lock()


@dataclass(frozen=True, eq=False)
class Trial:
    group: Group
    case: Case
    expected: Any
    """A value, or in an applied exercise the `Judged` that measures one."""
    confirms: bool = False
    """Whether it was generated for one answer's text, and so changes with every edit."""

    def fails(self, result: Result) -> bool:
        return bool(result.fault or self.group.mismatch(result.value, self.expected))


class _LazyTrial(Trial):
    """Its expected value can be worked out while the learner's code is running."""

    module: ModuleType

    def __init__(self, group: Group, case: Case, module: ModuleType, confirms: bool) -> None:
        vars(self).update(group=group, case=case, confirms=confirms, module=module)

    @cached_property
    def expected(self) -> Any:
        return self.case.evaluate(vars(self.module))


class Reference:
    def __init__(self, exercise: Exercise, seed: int = SEED) -> None:
        self.exercise = exercise
        cases = exercise.module("cases")
        self.groups: list[Group] = cases.groups(np.random.default_rng(seed))
        self.trials = [self._trial(group, case) for group in self.groups for case in group.cases]
        self._identities = set(map(_identity, self.cases))
        self._last_confirming: tuple[bytes, Self] | None = None
        self._last_failures: tuple[Outcome, list[tuple[Trial, Result]]] | None = None

    @property
    def module(self) -> ModuleType:
        """An applied exercise is judged without it, which keeps scikit-learn out of the app."""
        return self.exercise.reference

    def _trial(self, group: Group, case: Case | Judged, *, confirms: bool = False) -> Trial:
        if isinstance(case, Judged):
            return Trial(group, case.case, case, confirms)
        if self.exercise.folder.is_built_in:  # An instructor's must raise as it is loaded.
            return _LazyTrial(group, case, self.module, confirms)
        return Trial(group, case, case.evaluate(vars(self.module)), confirms)

    def expected_values(self) -> list[Any]:
        return [trial.expected for trial in self.trials]

    def confirming(self, source: bytes) -> Self:
        """With more cases in each group, seeded from an answer's text.

        Writing their results into the answer changes the seed, so a table cannot pass.
        """
        words = b" ".join(source.removeprefix(codecs.BOM_UTF8).split())
        last = self._last_confirming  # A check mostly follows a quiet one of the same text.
        if not last or last[0] != words:
            last = self._last_confirming = (words, self._extended(words))
        return last[1]

    def _extended(self, words: bytes) -> Self:
        random = np.random.default_rng(list(hashlib.sha256(words).digest()[:16]))
        generated = {g.id: g.cases for g in self.exercise.module("cases").groups(random)}
        extended = copy.copy(self)
        extended.trials, extended._last_confirming, extended._last_failures = [], None, None
        for group in self.groups:
            fixed = [trial for trial in self.trials if trial.group is group]
            if self.exercise.is_applied:  # Fitting is slow, so new tables replace the old.
                again = {_identity(_asked(case)) for case in generated[group.id]}
                fixed = [trial for trial in fixed if _identity(trial.case) in again]
            unseen = self._unseen(generated[group.id])
            extended.trials += fixed + [self._trial(group, case, confirms=True) for case in unseen]
        return extended

    def _unseen(self, cases: Sequence[Case | Judged]) -> list[Case | Judged]:
        by_code: dict[str, list[Case | Judged]] = {}
        for case in cases:
            if _identity(_asked(case)) not in self._identities:
                by_code.setdefault(_asked(case).code, []).append(case)
        return [case for same in by_code.values() for case in same[-_CONFIRMING_CASES:]]

    @property
    def cases(self) -> tuple[Case, ...]:
        return tuple(trial.case for trial in self.trials)

    def failures(self, outcome: Outcome) -> Sequence[tuple[Trial, Result]]:
        last = self._last_failures  # The marks and the verdict both ask.
        if not last or last[0] is not outcome:
            seen = zip(self.trials, outcome.cases, strict=False)
            failing = [(trial, result) for trial, result in seen if trial.fails(result)]
            last = self._last_failures = (outcome, failing)
        return last[1]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        if "mistakes.py" not in self.exercise.folder.files:
            return []
        folder = self.exercise.folder
        return [_linked(mistake, folder) for mistake in folder.attribute("mistakes", "MISTAKES")]

    def variant(self, mistakes: Sequence[Mistake]) -> Callable[[Case], Any]:
        """Evaluates cases on a private copy of the reference, with these steps swapped."""

        def evaluate(case: Case) -> Any:
            with _SWAPPING, _swapped(self.exercise, mistakes) as names, np.errstate(all="ignore"):
                return case.evaluate(names)

        return evaluate


@cache
def reference_for(exercise: Exercise) -> Reference:
    return Reference(exercise)


def _linked(mistake: Mistake, folder: Folder) -> Mistake:
    """An instructor's link gets its whole ID, and is dropped if it leads nowhere."""
    if folder.is_built_in:
        return mistake
    address = resolve(folder, mistake.lesson_step)
    return replace(mistake, lesson_step=address if has_step(address) else "")


def _asked(case: Case | Judged) -> Case:
    return case.case if isinstance(case, Judged) else case


def _identity(case: Case) -> bytes:
    inputs = [  # Pickling an array takes ten times as long as its bytes do.
        (name, value.shape, value.dtype.str, value.tobytes())
        if isinstance(value, np.ndarray) and not value.dtype.hasobject
        else (name, value)
        for name, value in case.inputs.items()
    ]
    return pickle.dumps((case.code, inputs))


@cache
def _copy_of_reference(exercise: Exercise) -> ModuleType:
    if not (module := getattr(exercise.module("cases"), "REFERENCE", None)):
        return exercise.run_solution()
    private = ModuleType(module.__name__)
    exec(inspect.getsource(module), vars(private))
    return private


@contextmanager
def _swapped(exercise: Exercise, mistakes: Sequence[Mistake]) -> Iterator[Mapping[str, Any]]:
    """Swapping and putting back is far quicker than a new copy for each of a thousand pairs."""
    private, originals = _copy_of_reference(exercise), []
    try:
        for mistake in mistakes:
            owner_name, _, name = mistake.replaces.rpartition(".")
            owner = getattr(private, owner_name) if owner_name else private
            wrong = _wrap(getattr(owner, name), mistake.wrong)
            originals.append((owner, name, vars(owner).get(name)))
            setattr(owner, name, wrong)
        yield vars(private)
    finally:
        for owner, name, original in reversed(originals):
            if original is None:  # It was inherited.
                delattr(owner, name)
            else:
                setattr(owner, name, original)


def _wrap(right: Callable[..., Any], wrong: Callable[..., Any]) -> Callable[..., Any]:
    """A plain function rather than a partial, so that it can stand in for a method."""
    return lambda *arguments, **keywords: wrong(right, *arguments, **keywords)
