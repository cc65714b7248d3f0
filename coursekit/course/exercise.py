"""An exercise: its words, its solution, its cases, and the earlier steps that it supplies."""

import marshal
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType

from coursekit.course.exercise_text import ExerciseText, read_exercise_text
from coursekit.course.folder import INSTALLED, Content
from coursekit.course.manifest import Kind, as_id, current_course, per_course
from coursekit.course.solution import Solution
from coursekit.course.source import CourseError, blaming, parse_toml, read_text
from coursekit.i18n import LANGUAGES, _, language
from coursekit.sandbox.job import Step, Supplied
from coursekit.sandbox.supplied import names_with
from coursekit.sandbox.table import Columns, Table


@dataclass(frozen=True, eq=False)
class Exercise(Content):
    _texts: dict[str, ExerciseText] = field(default_factory=dict, init=False, repr=False)

    @property
    def has_picture(self) -> bool:
        return bool(self.text.picture)

    @property
    def is_applied(self) -> bool:
        """Whether it uses libraries on a table, and is judged by measuring what it gives."""
        return "tables.py" in self.folder.files

    @property
    def tables(self) -> Mapping[str, Table]:
        """Those that the learner can load."""
        return self.folder.attribute("tables", "TABLES") if self.is_applied else {}

    @property
    def text(self) -> ExerciseText:
        return self.text_in(language())

    def text_in(self, code: str) -> ExerciseText:
        if code not in self._texts:
            self._texts[code] = read_exercise_text(self.folder, self.solution, code)
        return self._texts[code]

    @property
    def starters(self) -> dict[str, str]:
        return {code: self.text_in(code).starter for code in LANGUAGES}

    @property
    def released_starters(self) -> frozenset[str]:
        """The fingerprints of its starters in earlier releases, where those differ."""
        return frozenset(_released_starters().get(self.id, ()))

    @property
    def solution(self) -> Solution:
        return _solution(self.folder.path / "solution.py")

    def module(self, name: str) -> ModuleType:
        """One of the folder's modules. They need numpy, so they load on demand."""
        return self.folder.module(name)

    @cached_property
    def reference(self) -> ModuleType:
        """What answers are compared with: the `REFERENCE` of cases.py, or else the solution."""
        return getattr(self.module("cases"), "REFERENCE", None) or self.run_solution()

    def run_solution(self) -> ModuleType:
        """A new module each time, so it can be tampered with."""
        module = ModuleType("solution")
        with blaming(self.solution.path):
            vars(module).update(names_with(_steps(self.solution), self._columns))
            exec(self.solution.compiled(str(self.solution.path)), vars(module))
        return module

    @cached_property
    def supplied(self) -> Supplied:
        """To an answer that imports no other."""
        return Supplied(_steps(self.solution), tables=self._columns)

    def supplied_to(self, answer: Path) -> Supplied:
        """For every job that runs this answer. It can import the answers beside it."""
        try:
            beside = {name.removesuffix(".py").lower() for name in os.listdir(answer.parent)}
        except OSError:  # Then Python finds none there either.
            beside = set()
        to_imports = {}
        for other in all_exercises().values():
            if (module := other.id.replace("-", "_")) in beside:
                with suppress(CourseError):  # That is the other exercise's problem.
                    steps = _steps(other.solution)
                    if steps and self.solution not in _suppliers(other.solution):
                        to_imports[module] = steps
        return replace(self.supplied, to_imports=to_imports)

    @property
    def _columns(self) -> dict[str, Columns]:
        return {name: table.columns for name, table in self.tables.items()}


@per_course
def all_exercises() -> dict[str, Exercise]:
    listed = current_course().listed
    return {entry.id: Exercise(entry.folder) for entry in listed if entry.kind is Kind.EXERCISE}


@cache
def _solution(path: Path) -> Solution:
    return Solution(path, read_text(path))


@cache
def _steps(solution: Solution, needed_by: tuple[Solution, ...] = ()) -> tuple[Step, ...]:
    steps = []
    for wanted in solution.supplied:
        supplier = _supplier(solution, wanted.module)
        if not supplier or supplier in needed_by or wanted.name not in supplier.names:
            message = _("No earlier exercise `{module}` has a `{name}` to supply.")
            raise CourseError(solution.path, wanted.line, message.format(**wanted._asdict()))
        needs = _steps(supplier, (*needed_by, solution))
        steps.append(Step(wanted.name, _bytecode(supplier), needs))
    return tuple(steps)


@cache
def _bytecode(solution: Solution) -> bytes:
    """It names no file, so neither a traceback nor `inspect` can find its source."""
    return marshal.dumps(solution.compiled("<supplied>"))


@cache
def _supplier(solution: Solution, module: str) -> Solution | None:
    """A neighbour's solution, or a built-in one, whether or not the course lists it."""
    for shelf in (solution.path.parents[1], INSTALLED / "exercises"):
        if folder := _folders(shelf).get(as_id(module)):
            path = folder / "solution.py"
            if path != solution.path and path.exists():
                return _solution(path)
    return None


@cache
def _folders(shelf: Path) -> dict[str, Path]:
    return {as_id(folder.name): folder for folder in shelf.iterdir()}


def _suppliers(solution: Solution) -> Iterator[Solution]:
    for wanted in solution.supplied:
        if supplier := _supplier(solution, wanted.module):
            yield supplier
            yield from _suppliers(supplier)


@cache
def _released_starters() -> dict[str, list[str]]:
    path = INSTALLED / "exercises" / "released_starters.toml"
    return parse_toml(read_text(path), path)
