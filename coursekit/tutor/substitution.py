"""Puts the solution's numbers in place of a statement's own, to see whether all is then well.

If it is, the fault is in that statement or in what feeds it, however large the repair would be.
"""

import ast
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

import numpy as np

from coursekit.tutor.answer import Answer
from coursekit.tutor.brief import Quantity
from coursekit.tutor.candidates import Edit, Size
from coursekit.tutor.edits import fill
from coursekit.tutor.flow import output, own_nodes, variable
from coursekit.tutor.numbers import FORMS, numbers_in
from coursekit.tutor.repairs import Search, edited


def narrow(search: Search, deadline: float) -> tuple[list[ast.stmt], Answer | None]:
    """The fewest statements that must hold a fault, and the answer with them put right."""
    answer = search.answer
    best, mended = answer.region(), None
    if not answer.brief.has_telling_results:
        return best, mended
    missing = [stage for stage in answer.brief.stages if stage not in answer.stages_found]
    missing += filter(answer.matches.is_misordered, answer.brief.stages)
    donors = missing + [v for v in answer.brief.values if not answer.matches.holders_of(v)]
    for statement in answer.suspects:
        for donor, edit in _substitutions(answer, statement, donors):
            if time.process_time() > deadline:
                return best, mended
            region = answer.region(edit.node)
            longest = len(best) - 1 if mended else len(best)
            if not region or len(region) > longest:
                continue
            if _is_undone_later(answer, statement, donor):
                continue
            if search.mends_probes(edit):
                best, mended = region, edited(answer, edit.change)
            elif donor in missing[:1] and edit.kind == "same":
                # With another fault further on, it is enough that the next stage comes right.
                after = edited(answer, edit.change)
                new = set(after.stages_found) - {*answer.stages_found, donor}
                if any(not stage.is_the_result for stage in new):
                    best, mended = region, after
    return best, mended


def _is_undone_later(answer: Answer, statement: ast.stmt, donor: Quantity) -> bool:
    """If the result itself will do half-way, the arithmetic after it cancels, and may be wrong."""
    if list(map(list, donor.numbers)) != [numbers_in(p.expected) for p in answer.brief.probes]:
        return False
    return any(
        later is not statement
        and isinstance(output(later), ast.BinOp)
        and statement in answer.flow.sources(later)
        for later in answer.region()
    )


def _substitutions(
    answer: Answer, statement: ast.stmt, donors: Sequence[Quantity]
) -> Iterator[tuple[Quantity, Edit]]:
    """Only where there are as many numbers as the donor has, or as many each time."""
    nodes = [output(statement), *(n for n in own_nodes(statement) if variable(n))]
    for node in nodes:
        if not isinstance(node, ast.expr):
            continue
        if answer.matches.is_known(node) and statement not in answer.misordered:
            continue
        counts = [len(trace.numbers(node)) for trace in answer.traces]
        for donor in donors:
            sizes = list(map(len, donor.numbers))
            if not all(c and s and c % s == 0 for c, s in zip(counts, sizes, strict=True)):
                continue
            for form, numbers in _arrangements(donor):
                name = f"__donor_{len(answer.program.names)}__"
                answer.program.names[name] = _Donor(numbers, answer)
                change = answer.program.replacing(node, fill(f"{name}(_)", node))
                yield donor, Edit(form, Size.ADD, node, change)


def _arrangements(donor: Quantity) -> Iterator[tuple[str, list[list[float]]]]:
    orders = [[np.array(numbers) for numbers in donor.numbers]]
    if any(sum(length > 1 for length in shape) > 1 for shape in donor.shapes):
        pairs = zip(donor.numbers, donor.shapes, strict=True)
        orders.append([_turned(numbers, shape) for numbers, shape in pairs])
    for order in orders:
        for form in FORMS if donor.name else ("same",):
            changed = [FORMS[form](numbers).tolist() for numbers in order]
            if not any(np.isnan(numbers).any() for numbers in changed):
                yield form, changed


def _turned(numbers: Sequence[float], shape: tuple[int, ...]) -> Any:
    fits = len(shape) > 1 and np.prod(shape) == len(numbers)
    return np.reshape(numbers, shape).swapaxes(0, 1).ravel() if fits else np.array(numbers)


class _Donor:
    """Gives back whatever it is called with, refilled with its own numbers."""

    def __init__(self, numbers: Sequence[Sequence[float]], answer: Answer) -> None:
        self._numbers: dict[object, Sequence[float]] = {
            p.case: n for p, n in zip(answer.brief.probes, numbers, strict=True)
        }
        self._program = answer.program
        self._run: object = None
        self._supply: Iterator[float] = iter(())

    def __call__(self, value: Any) -> Any:
        if self._run is not self._program.run:
            self._run = run = self._program.run
            self._supply = cycle(self._numbers[run.case])
        return self._refill(value)

    def _refill(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return np.reshape(list(islice(self._supply, value.size)), value.shape)
        if isinstance(value, dict):
            return {key: self._refill(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self._refill, value))
        if len(numbers_in(value)) != 1:
            return value
        number = next(self._supply)
        return int(number) if isinstance(value, int | np.integer) and not number % 1 else number
