"""How far an answer gets: the stages that are right, and the first that is not."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coursekit.tutor.answer import Answer
from coursekit.tutor.brief import Finding, Quantity, finding
from coursekit.tutor.candidates import Edit
from coursekit.tutor.flow import variable, written
from coursekit.tutor.numbers import FORMS, numbers_in
from coursekit.tutor.values import code, written_out

_MOST_SHOWN = 4


def right_stages(answer: Answer, blamed: Sequence[int]) -> list[str]:
    """A stage in another form may be the very mistake, as a deviation for a variance is."""
    right: list[str] = []
    for stage in reversed(answer.brief.stages):
        forms = FORMS if right else ("same",)
        is_right = any(_is_held(answer, stage, form, blamed) for form in forms)
        if is_right and not stage.is_the_result:
            right.insert(0, stage.name)
    # Every number can be there and yet be given the wrong part, as when two classes are swapped.
    return [] if len(right) == len(answer.brief.stages) else right


def _is_held(answer: Answer, stage: Quantity, form: str, blamed: Sequence[int]) -> bool:
    holders = answer.matches.holders_of(stage, form)
    if not holders:  # Scattered numbers say nothing of which call they came from.
        return answer.matches.has(stage, form) and not answer.brief.probes[0].repeats_a_call
    for node in holders:
        statement = answer.program.statement(node)
        if statement.lineno in blamed and not variable(node):
            continue  # The rest of its line may spoil it.
        pairs = zip(answer.traces, stage.numbers, strict=True)
        if all(_as_often(trace.values.get(node, []), numbers) for trace, numbers in pairs):
            return True
    return False


def _as_often(values: Sequence[Sequence[float]], numbers: Sequence[float]) -> bool:
    counts = (sum(map(len, values)), len(values[-1]) if values else 0)
    return not numbers or any(count % len(numbers) == 0 for count in counts)


class WrongStage(NamedTuple):
    finding: Finding
    mistakes: list[str]
    """The known mistakes that give it the learner's numbers."""


def first_wrong_stage(answer: Answer, mended: Answer) -> WrongStage | None:
    """The first that the mended answer has and this one lacks, under the learner's own name."""
    if answer.trace.error:  # Its values stop part of the way.
        return None
    stages, matches = answer.brief.stages, mended.matches
    exact = {node for stage in stages for node in matches.holders_of(stage)}
    for stage in stages:
        if stage.is_the_result or answer.matches.has(stage):
            continue
        # The log of one stage can be the very next stage, and must go by that name.
        disguised = (
            node for form in ("negative", "log") for node in matches.holders_of(stage, form)
        )
        holders = [*matches.holders_of(stage), *(node for node in disguised if node not in exact)]
        for node in sorted(holders, key=lambda node: not variable(node)):
            yours, expected = (_final(one, node) for one in (answer, mended))
            is_comparable = yours and len(yours) == len(expected)
            differ = _listed(yours) != _listed(expected)
            if is_comparable and differ and _listed(sorted(yours)) != _listed(sorted(expected)):
                facts = {"stage": stage.name, "code": code(node)}
                facts |= {"yours": _listed(yours), "expected": _listed(expected)}
                return WrongStage(finding("wrong-stage", **facts), _mistakes_at(answer, node))
    return None


def _mistakes_at(answer: Answer, node: ast.AST) -> list[str]:
    if not answer.matches.has_fractions(node):
        return []
    steps = answer.brief.wrong_steps.items()
    found = [mistake for mistake, digests in steps if answer.matches.is_part_of(node, digests)]
    return found if len(found) == 1 else []


def _final(answer: Answer, node: ast.AST) -> list[float]:
    values = answer.trace.values.get(node, [])
    is_one_at_a_time = all(len(value) == 1 for value in values) or not variable(node)
    return answer.trace.numbers(node) if is_one_at_a_time else values[-1]


def _listed(numbers: list[float]) -> str:
    if len(numbers) > _MOST_SHOWN:
        return written_out(numbers[:_MOST_SHOWN]).replace("]", ", …]")
    return written_out(numbers[0] if len(numbers) == 1 else numbers)


def slip(answer: Answer, edit: Edit) -> Finding | None:
    """What the code does now, for the repairs whose sort alone tells that."""
    program, trace = answer.program, answer.trace
    statement = program.statement(edit.node)
    loops, name = program.loops_around(statement), min(written(statement), default="")
    if edit.kind == "overwritten" and loops and name:
        return finding("overwritten", name=name, loop=loops[0].lineno)
    if edit.kind == "reset" and name:
        return finding("reset-each-round", name=name, loop=loops[0].lineno)
    if edit.kind == "not-reset" and name:
        return finding("never-reset", name=name)
    if edit.kind == "too-deep" and isinstance(block := program.parent(statement), ast.stmt):
        return finding("inside-block", line=statement.lineno, block=block.lineno)
    if edit.kind == "too-shallow":
        return finding("outside-block", line=statement.lineno)
    if edit.kind == "unused" and isinstance(statement, ast.Expr):
        return finding("result-dropped", code=code(statement))
    if isinstance(statement, ast.For) and variable(statement.target):
        taken = trace.last.get(statement.iter)
        facts = {"name": code(statement.target), "values": written_out(list(_items(taken)))}
        if isinstance(taken, range) and edit.node in ast.walk(statement.iter):
            return finding("loop-range", **facts)
        if ast.unparse(edit.change.value).startswith("range(len("):
            return finding("values-for-positions", code=code(statement.iter), **facts)
    return None


def _items(taken: object) -> list[float]:
    return numbers_in(taken) if isinstance(taken, range | list | np.ndarray) else []
