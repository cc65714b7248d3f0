"""The lines with which a learner tries their own code, outside any `__main__` block.

They run as the file loads, so a trace would mix their values with those of the case.
"""

import ast

from coursekit.tutor.program import Function

_DEFINITIONS = (Function, ast.ClassDef)


def experiments(tree: ast.Module) -> list[ast.stmt]:
    """Top-level statements that call the file's functions, or use what such a call gave."""
    definitions = [part for part in tree.body if isinstance(part, _DEFINITIONS)]
    defined, made = {part.name for part in definitions}, set[str]()
    found = []
    for statement in tree.body:
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        is_a_trial = any(getattr(called, "id", "") in defined for called in calls)
        if statement not in definitions and (is_a_trial or made & _names(statement, ast.Load)):
            found.append(statement)
            made |= _names(statement, ast.Store)
    is_needed = any(made & _outer_names(definition) for definition in definitions)
    return [] if is_needed or made & defined else found


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _outer_names(definition: ast.AST) -> set[str]:
    parameters = {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
    return _names(definition, ast.Load) - _names(definition, ast.Store) - parameters
