"""How a rule that explains a Python error is written."""

import ast
import re
from collections.abc import Callable

from coursekit.tutor.brief import Finding, finding
from coursekit.tutor.crash import Crash
from coursekit.tutor.values import code, kind_of

Rule = Callable[[Crash], Finding | None]


class Rules(list[tuple[re.Pattern[str], Rule]]):
    """Each with the pattern that an error's text must match. They are tried in order."""

    def on(self, pattern: str) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self.append((re.compile(pattern), rule))
            return rule

        return register


def about(kind: str, crash: Crash, node: ast.AST, **facts: object) -> Finding:
    value = crash.value(node)
    return finding(kind, *crash.origin(node), code=code(node), value=kind_of(value), **facts)
