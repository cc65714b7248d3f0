"""Gives an answer the earlier steps that its exercise supplies: callable, but with no source."""

import builtins
import marshal
import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from coursekit.sandbox.job import Job, Step
from coursekit.sandbox.table import Columns, data_frame


def starting_names(job: Job) -> dict[str, Any]:
    """The globals with which to begin running the job's source, or an edited copy of it."""
    return names_with(job.supplied.steps, job.supplied.tables)


def names_with(
    steps: Sequence[Step], tables: Mapping[str, Columns] | None = None
) -> dict[str, Any]:
    """The steps join this one module's built-ins. So its own definitions win over them, and
    another answer cannot import them from it."""
    names = {step.name: _load(step) for step in steps}
    for name, columns in (tables or {}).items():
        names[f"load_{name}"] = partial(data_frame, columns)
    return {"__builtins__": vars(builtins) | names} if names else {}


def supply_imported_answers(job: Job) -> None:
    """An earlier answer that this one imports may call the steps of its own exercise."""
    sys.meta_path.insert(0, _AnswerFinder(job))


def _load(step: Step) -> Any:
    names = {"__name__": "supplied", **names_with(step.needs)}
    exec(marshal.loads(step.code), names)
    return names[step.name]


class _AnswerFinder:
    def __init__(self, job: Job) -> None:
        self._folder, self._steps = os.path.dirname(job.path), job.supplied.to_imports

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, [self._folder]) if name in self._steps else None
        if not (spec and isinstance(spec.loader, SourceFileLoader)):
            return None
        spec.loader = _AnswerLoader(name, spec.loader.path, self._steps[name])
        return spec


class _AnswerLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, steps: Sequence[Step]) -> None:
        super().__init__(name, path)
        self._steps = steps

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(names_with(self._steps))
        super().exec_module(module)
