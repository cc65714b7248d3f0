"""Any two of gaussian-nb's mistakes at once. The answers run in this process, for speed."""

from functools import cache
from itertools import combinations, permutations

import numpy as np
import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.diagnosis import diagnose
from coursekit.grading.judge import judge
from coursekit.grading.reference import reference_for
from coursekit.sandbox.job import Fault, FaultKind, Job, Outcome, Result
from tests.support.answers import answer, check, slips

SLIPS = slips("gaussian-nb")
REFERENCE = reference_for(all_exercises()["gaussian-nb"])
CORRECT = answer("gaussian-nb", "vectorised")

# With either of these, first-class-always predicts 0 throughout, and a constant is never diagnosed.
ALWAYS_ZERO = [{"first-class-always", name} for name in ("position-for-label", "position-as-label")]


def with_slips(*names):
    """The answer with these slips, or None if their edits compete for the same text."""
    for order in permutations(names):
        source = CORRECT
        for old, new in (edit for name in order for edit in SLIPS[name]["edits"]):
            if old not in source:
                break
            source = source.replace(old, new)
        else:
            return source
    return None


@cache
def loaded(source):
    names = {}
    exec(source, names)
    return names


@cache
def run(source, trial):
    try:
        with np.errstate(all="ignore"):
            return Result(trial.case.evaluate(loaded(source)))
    except Exception as error:
        return Result(fault=Fault(FaultKind.EXCEPTION, f"{type(error).__name__}: {error}"))


def differ(one, other, compare):
    if one.fault or other.fault:
        return one.fault != other.fault
    return compare(one.value, other.value)


def first_failing_group(source):
    return next(
        REFERENCE.groups.index(trial.group)
        for trial in REFERENCE.trials
        if differ(run(source, trial), Result(trial.expected), trial.group.mismatch)
    )


def trials_of_the_first(count):
    return [trial for trial in REFERENCE.trials if trial.group in REFERENCE.groups[:count]]


def complaint(pair, source):
    failing = first_failing_group(source)
    # Later groups only narrow a diagnosis, and the next one is enough to show it.
    results = tuple(run(source, trial) for trial in trials_of_the_first(failing + 2))
    verdict = judge(REFERENCE, Job(source.encode(), "/answer.py"), Outcome(Result(), results))
    named = {mistake.id for mistake in verdict.mistakes}
    if set(pair) == {"square-root-missing", "variance-squared-in-exponent"}:
        # Together they are this one mistake, up to a factor that cancels.
        return named != {"variance-as-deviation"} and f"named {named}"
    if set(pair) in ALWAYS_ZERO:
        return named and f"named {named}"
    if named - set(pair) and "Each of these" not in verdict.summary:
        return f"accused of {named}"

    def shows(name, other):
        """If not, it is named once the other is fixed, as test_every_exercise.py checks."""
        return first_failing_group(with_slips(name)) <= failing and any(
            differ(run(source, t), run(with_slips(other), t), t.group.difference)
            for t in trials_of_the_first(failing + 1)
            if f"{t.case.subject}(" in verdict.example.code
        )

    for name, other in permutations(pair):
        if name not in named and shows(name, other):
            return f"{name} shows, but the verdict names {named}"
    return None if named & set(pair) else f"neither is among {named}"


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_every_pair_is_diagnosed():
    sources = {pair: source for pair in combinations(SLIPS, 2) if (source := with_slips(*pair))}
    assert len(sources) > 800
    complaints = {pair: complaint(pair, source) for pair, source in sources.items()}
    assert [f"{pair}: {text}" for pair, text in complaints.items() if text] == []


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ((" + 1e-12", ""), {"no-smoothing"}),
        ((" - max(logs)", ""), {"densities-multiplied", "maximum-not-subtracted"}),
        (
            ("sum(map(Bell.log_height, bells, row))", "math.log(math.prod(DENSITIES))"),
            {"densities-multiplied", "maximum-not-subtracted"},
        ),
        (
            ("sum(map(Bell.log_height, bells, row))", "sum(map(math.log, DENSITIES))"),
            {"log-after-density"},
        ),
        (("in sorted(rows)", "in range(len(rows))"), {"position-as-label"}),
        (("sum(weights)", "0"), set()),
    ],
)
def test_plain_python_raises_where_numpy_gives_nan(sandbox, edit, named):
    densities = "DENSITIES", "map(math.exp, map(Bell.log_height, bells, row))"
    source = answer("gaussian-nb", "loops", edit).replace(*densities)
    verdict = check(sandbox, "gaussian-nb", source)
    assert verdict.status == "error"
    assert {mistake.id for mistake in verdict.mistakes} == named


def test_numpys_covariance_matrix_is_two_mistakes(sandbox):
    """np.cov divides by n - 1."""
    edits = (
        ("np.sqrt(X[y == k].var(0) + floor)", "np.cov(X[y == k].T)"),
        ("import norm", "import multivariate_normal"),
        ("norm.logpdf(X, *bell).sum(axis=1)", "multivariate_normal.logpdf(X, *bell)"),
    )
    verdict = check(sandbox, "gaussian-nb", answer("gaussian-nb", "with_scipy", *edits))
    assert [mistake.id for mistake in verdict.mistakes] == ["sample-variance", "full-covariance"]


def test_mistakes_that_fit_every_case_and_fail_none_are_not_named():
    """As for an answer that misses by a hair, where they are within the tolerance of both."""
    reference = reference_for(all_exercises()["gaussian-fit"])
    failure = next(t for t in reference.trials if t.group.id == "priors")
    results = [Result(trial.expected) for trial in reference.trials]
    assert diagnose(reference, results, failure) == []
