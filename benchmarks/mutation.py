"""Mutates the correct answers, to find wrong ones that the grader would pass.

    python -m benchmarks.mutation [ID ...]

A mutant that passes is tried again on the cases of 40 other seeds. If it fails there, it has
escaped. With IDs given, the rest are listed too, to be read and confirmed as equivalent.
"""

import ast
import copy
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import Reference, Trial
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import Job, Limits
from tests.support.answers import compared_exercises, correct_answers

OTHER_SEEDS = range(100, 140)
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
}


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """Swap an operator, drop a term, or change an axis."""
    changed = copy.copy(node)
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp) and type(node.op) in SWAPS:
        changed.op = SWAPS[type(node.op)]()
        yield changed
    if isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
        changed.ops = [SWAPS[type(node.ops[0])](), *node.ops[1:]]
        yield changed
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right)
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.keyword) and node.arg == "axis":
        for axis in {0, 1, None} - {getattr(node.value, "value", 1)}:
            yield ast.keyword("axis", ast.Constant(axis))


class Swap(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(path: Path) -> Iterator[tuple[str, str]]:
    def parse() -> tuple[ast.Module, list[ast.AST]]:
        tree = ast.parse(path.read_text())
        graded = [part for part in tree.body if isinstance(part, ast.FunctionDef | ast.ClassDef)]
        return tree, [node for part in graded for node in ast.walk(part)]

    for position, original in enumerate(parse()[1]):
        for choice, _ in enumerate(replacements(original)):
            tree, nodes = parse()
            new = list(replacements(nodes[position]))[choice]
            change = f"{path.name}:{original.lineno}: {ast.unparse(original)} -> {ast.unparse(new)}"
            yield change, ast.unparse(Swap(nodes[position], new).visit(tree))


def passes(sandbox: Sandbox, source: str, references: list[Reference]) -> bool:
    trials = [trial for reference in references for trial in reference.trials]
    limits = Limits(cpu_seconds=0.5 * len(references), wall_seconds=120, output_bytes=1 << 26)
    cases, supplied = tuple(trial.case for trial in trials), references[0].exercise.supplied
    job = Job(source.encode(), "/mutant.py", cases, limits, supplied=supplied)
    results = sandbox.start(job).wait().cases
    return len(results) == len(trials) and not any(map(Trial.fails, trials, results))


def main(chosen: list[str]) -> int:
    counts: Counter[str] = Counter()
    with Sandbox() as sandbox:
        for exercise_id in chosen or compared_exercises():
            exercise = all_exercises()[exercise_id]
            shipped = Reference(exercise)
            others = [Reference(exercise, seed) for seed in OTHER_SEEDS]
            for change, source in (
                m for path in correct_answers(exercise_id) for m in mutants(path)
            ):
                if not passes(sandbox, source, [shipped.confirming(source.encode())]):
                    fate = "failed"
                else:
                    fate = "same results" if passes(sandbox, source, others) else "ESCAPED"
                counts[fate] += 1
                if fate == "ESCAPED" or (chosen and fate != "failed"):
                    print(f"{fate}: {exercise_id} {change}", flush=True)
    print(f"{counts.total()} mutants:", dict(counts))
    return int(counts["ESCAPED"] > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
