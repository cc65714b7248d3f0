"""Where a NaN, an infinity or a false 0 was born."""

import ast
import math
import re

from coursekit.tutor.answer import Answer
from coursekit.tutor.brief import Finding, finding
from coursekit.tutor.crash import origin_of_zero
from coursekit.tutor.flow import called_name
from coursekit.tutor.numbers import numbers_in
from coursekit.tutor.values import code, message_of, written_out

_SMALLEST_POWER = -745


def underflow(answer: Answer) -> Finding | None:
    """A product of many numbers, or the exp of a very negative one, that came out as 0."""
    trace = answer.trace
    is_broken = trace.error or not math.isfinite(sum(numbers_in(trace.result)))
    if trace.error and not re.search("division|domain|positive", message_of(trace.error)):
        return None
    for node, values in trace.values.items():
        if not any(0 in value for value in values):
            continue
        match node:
            case ast.AugAssign(_, ast.Mult(), factor) | ast.BinOp(_, ast.Mult(), factor):
                tiniest = min(filter(None, map(abs, trace.numbers(node))), default=1)
                if len(values) > 100 and tiniest < 1e-30 and 0 not in trace.numbers(factor):
                    return finding("product-underflows", node.lineno)
            case ast.Call(ast.Attribute(owner, "prod"), arguments):
                factors = trace.numbers(arguments[0] if arguments else owner)
                if len(factors) > 100 and 0 not in factors:
                    return finding("product-underflows", node.lineno)
            case ast.Call(_, [power]) if called_name(node) == "exp" and is_broken:
                if node in trace.not_finite:  # It overflows too, which does more harm.
                    continue
                powers = trace.numbers(power)
                # After a shift the largest power is 0, and the others may well vanish.
                if 0 not in powers and -math.inf < min(powers, default=0) < _SMALLEST_POWER:
                    return finding("exp-underflows", node.lineno, value=written_out(min(powers)))
    return None


def first_bad_number(answer: Answer) -> Finding | None:
    """Where the NaN or the infinity in the result was born."""
    trace = answer.trace
    if math.isfinite(sum(numbers_in(trace.result))):
        return None
    births = []
    for node, values in trace.not_finite.items():
        assert isinstance(node, ast.expr | ast.stmt)
        inner = [n for part, numbers in values.items() if part is not node for n in numbers]
        own = values[node]
        is_new_nan = any(map(math.isnan, own)) and not any(map(math.isnan, inner))
        if (inner or _is_an_average(node)) and (is_new_nan or all(map(math.isfinite, inner))):
            births.append((node, values))
    for node, values in births:
        match node:
            case ast.Call(function, arguments) if _is_an_average(node):
                averaged = arguments[0] if arguments else getattr(function, "value", node)
                if values.get(averaged) != []:
                    return finding("not-finite", node.lineno, code=code(node))
                made = [statement.lineno for statement in answer.flow.sources(node)]
                return finding("average-of-nothing", node.lineno, *made, code=code(node))
            case ast.BinOp(_, ast.Div(), bottom) | ast.AugAssign(_, ast.Div(), bottom):
                if 0 in values.get(bottom, ()):
                    return _zero("divides-by-zero", answer, node, bottom)
            case ast.Call(_, [argument]) if called_name(node) == "log1p":
                lowest, total = min(values.get(argument, [0])), _one_plus(argument)
                if lowest <= -1:
                    kind = "log-of-negative" if lowest < -1 else "log-of-zero"
                    made = [statement.lineno for statement in answer.flow.sources(argument)]
                    return finding(kind, node.lineno, *made[:1], code=code(total))
            case ast.Call(_, [argument]) if called_name(node) in ("log", "log2", "log10"):
                if min(values.get(argument, [1])) < 0:
                    return finding("log-of-negative", node.lineno, code=code(argument))
                if 0 in values.get(argument, ()):
                    return _zero("log-of-zero", answer, node, argument)
            case ast.Call(_, [argument]) if called_name(node) == "exp":
                value = written_out(max(values.get(argument, [0])))
                return finding("exp-overflows", node.lineno, value=value)
        return finding("not-finite", node.lineno, code=code(node))
    return None


def _one_plus(node: ast.expr) -> ast.expr:
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            return ast.BinOp(ast.Constant(1), ast.Sub(), operand)
    return ast.BinOp(ast.Constant(1), ast.Add(), node)


def _is_an_average(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and called_name(node) in ("mean", "var", "std", "median")


def _zero(kind: str, answer: Answer, node: ast.expr | ast.stmt, operand: ast.AST) -> Finding:
    origin = origin_of_zero(answer.flow, answer.trace, operand)
    return finding(kind, node.lineno, *origin, code=code(operand))
