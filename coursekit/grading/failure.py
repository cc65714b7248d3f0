"""Which case to explain, and what is known about it. It holds no words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from coursekit.compare import Mismatch, leaves
from coursekit.grading.diagnosis import Explanation, diagnose
from coursekit.grading.isolation import Shown, isolate
from coursekit.grading.reference import Reference, Trial
from coursekit.sandbox.case import Case, plain
from coursekit.sandbox.job import FaultKind, Outcome, Result

_ABOUT_THE_VALUES = {None, Mismatch.VALUE, Mismatch.NAN, Mismatch.INFINITE, Mismatch.SHAPE}


@dataclass(frozen=True)
class Failure:
    failing: Sequence[tuple[Trial, Result]]
    """Those of the first failing group, smallest input first."""
    shown: Shown
    explanations: Sequence[Explanation] = ()

    @property
    def mismatch(self) -> Mismatch | None:
        """None if the answer gave no value."""
        trial, result = self.shown.trial, self.shown.result
        return None if result.fault else trial.group.mismatch(result.value, trial.expected)

    @property
    def ran_to_an_end(self) -> bool:
        """With a value or an ordinary exception, so that running it again is quick and safe."""
        return _ran_to_an_end(self.shown.result)


def find_failure(
    reference: Reference, outcome: Outcome, rerun: Callable[..., Outcome] | None = None
) -> Failure | None:
    """`rerun` runs the answer on one case, and takes work to do `meanwhile`."""
    failures = reference.failures(outcome)
    if not failures:
        return None
    if ran_out_of_time(outcome):  # This comes before all else: it would hold up every later check.
        failures = failures[-1:]
    failing = [pair for pair in failures if pair[0].group is failures[0][0].group]
    # A fixed case stays the same while the learner works on it.
    failing.sort(key=lambda pair: (pair[0].confirms, case_size(pair[0].case)))
    trial, result = failing[0]
    shown = Shown(trial, result)
    if reference.exercise.is_applied or not _ran_to_an_end(result):
        return Failure(failing, shown)

    @cache
    def explanations() -> Sequence[Explanation]:
        return diagnose(reference, outcome.cases, trial)

    def explain(seen: Shown) -> Failure:
        is_of_use = seen.is_steady and Failure(failing, seen).mismatch in _ABOUT_THE_VALUES
        return Failure(failing, seen, explanations() if is_of_use else ())

    if not rerun:
        return explain(shown)
    # A rerun nearly always gives the same, so the search begins while it is under way.
    earlier = reference.trials[: reference.trials.index(trial)]
    return explain(
        isolate(trial, result, earlier, partial(rerun, meanwhile=partial(explain, shown)))
    )


def ran_out_of_time(outcome: Outcome) -> bool:
    fault = outcome.cases[-1].fault if outcome.cases else None
    return fault is not None and fault.kind in (FaultKind.CPU, FaultKind.WALL)


def case_size(case: Case) -> int:
    return sum(1 for value in case.inputs.values() for _leaf in leaves(plain(value)))


def _ran_to_an_end(result: Result) -> bool:
    return result.fault is None or result.fault.kind in (FaultKind.EXCEPTION, FaultKind.SIGNATURE)
