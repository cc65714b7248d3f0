import pytest

from coursekit.sandbox.job import FaultKind, Job, Limits
from tests.support.routines import steps
from tests.support.sandboxes import sandbox_that_imports_tests

SOURCE = b"""\
def steps():
    print("before")
    yield 1
    yield {"two": [2]}
    %s
"""


@pytest.fixture(scope="module")
def sandbox():
    with sandbox_that_imports_tests() as made:
        yield made


@pytest.mark.parametrize(
    ("ending", "kind"),
    [
        (b"pass", None),
        (b"1 / 0", FaultKind.EXCEPTION),
        (b"yield object()", FaultKind.SIGNATURE),
        (b"while True: pass", FaultKind.CPU),
        (b"import os; os._exit(0)", FaultKind.VANISHED),
    ],
)
def test_what_a_routine_yielded_is_kept_however_it_ends(sandbox, tmp_path, ending, kind):
    job = Job(SOURCE % ending, str(tmp_path / "a.py"), None, Limits(0.2), routine=steps)
    outcome = sandbox.start(job).wait()
    assert [(r.value, r.output) for r in outcome.cases] == [(1, "before\n"), ({"two": [2]}, "")]
    assert (outcome.module.fault and outcome.module.fault.kind) == kind


def test_a_routine_is_unasked(sandbox, tmp_path):
    ending = b"open(%a, 'w')" % str(tmp_path / "real")
    outcome = sandbox.start(Job(SOURCE % ending, str(tmp_path / "a.py"), routine=steps)).wait()
    assert (outcome.module.fault.kind, outcome.module.fault.line) == (FaultKind.REFUSED, 5)
    assert not (tmp_path / "real").exists()
