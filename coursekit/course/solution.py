"""The engine's own source for an exercise, as the learner is shown it."""

import inspect
import re
from typing import Any

from coursekit.course.exercise import Exercise


def solution_source(exercise: Exercise) -> str:
    """What the exercise names, then all of the engine that this calls, input checks apart."""
    parts = list(exercise.module("cases").SOLUTION)
    for part in parts:  # The list grows as it is walked.
        names = vars(inspect.getmodule(part))
        for name in re.findall(r"(?<![\w.])(\w+)\(|(?<=\()(\w+)\):", inspect.getsource(part)):
            used = names.get("".join(name))
            if _is_mathematics(used) and used not in parts:
                parts.append(used)
    return "\n\n".join(map(inspect.getsource, parts)).rstrip()


def _is_mathematics(used: Any) -> bool:
    module = getattr(used, "__module__", "")
    return module.startswith("engine.") and module != "engine.arrays"
