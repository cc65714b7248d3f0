"""Makes sure that the case which is shown fails by itself, as it will when it is pasted.

A check runs all its cases in one process. A list outside a function, or a default argument that
is changed, carries one case into the next.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from coursekit.grading.reference import Trial
from coursekit.sandbox.case import Case
from coursekit.sandbox.job import Fault, FaultKind, Outcome, Result

Rerun = Callable[[Case], Outcome]
"""Runs the answer on one case, in a new process."""
_MOST_PAIRS = 4


class Shown(NamedTuple):
    trial: Trial
    result: Result
    is_steady: bool = True
    """Whether the case gave the same alone as it did after the others."""
    reproduces: bool = True


def isolate(trial: Trial, result: Result, earlier: Sequence[Trial], rerun: Rerun) -> Shown:
    """The case alone if that fails, or else after one earlier case that makes it fail."""
    alone = _result(rerun(trial.case)) if earlier else None
    if alone is None:
        return Shown(trial, result)
    if _same(trial, alone, result):
        return Shown(trial, replace(result, fault=alone.fault))
    if trial.fails(alone):
        return Shown(trial, alone, is_steady=False)
    for before in [*earlier[: _MOST_PAIRS - 1], *earlier[_MOST_PAIRS - 1 :][-1:]]:
        pair = Trial(trial.group, _after(before.case, trial.case), trial.expected)
        if (found := _result(rerun(pair.case))) and pair.fails(found):
            return Shown(pair, found, is_steady=False)
    return Shown(trial, result, is_steady=False, reproduces=False)


def _result(outcome: Outcome) -> Result | None:
    """None if the rerun tells nothing: it is confined, and has less time than a check."""
    if outcome.module.fault or outcome.was_refused or not outcome.cases:
        return None
    fault = outcome.cases[0].fault
    return None if fault and fault.kind is not FaultKind.EXCEPTION else outcome.cases[0]


def _same(trial: Trial, one: Result, other: Result) -> bool:
    if one.fault or other.fault:
        return _error(one.fault) == _error(other.fault)
    return repr(one.value) == repr(other.value) or trial.group.agrees(one.value, other.value)


def _error(fault: Fault | None) -> tuple[FaultKind, str] | None:
    """Its type alone. A message may hold an address, and Python 3.11 can misplace the line once it
    has optimised a function."""
    return (fault.kind, fault.detail.partition(":")[0]) if fault else None


def _after(first: Case, second: Case) -> Case:
    names = re.compile(rf"(?<![\w.])({'|'.join(first.inputs)})\b(?!=)")
    code = names.sub(r"\1_0", first.code) if first.inputs else first.code
    inputs = {f"{name}_0": value for name, value in first.inputs.items()}
    return Case(f"{code}; {second.code}", {**inputs, **second.inputs})
