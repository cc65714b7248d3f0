import pytest

from coursekit.sandbox.job import FaultKind, Job, Limits
from tests.support.routines import shell, steps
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


@pytest.fixture
def session(sandbox, tmp_path):
    running = sandbox.start(Job(b"", str(tmp_path / "a.py"), None, Limits(0.2), session=shell))
    assert running.wait().module.value == "ready"
    yield running
    running.close()


def test_a_session_keeps_its_state_through_an_error(session, tmp_path):
    first = session.ask("x = 1; print('one')")
    assert (first.value, first.output) == (1, "one\n")
    assert session.ask(f"open({str(tmp_path / 'real')!a}, 'w')").fault.kind is FaultKind.REFUSED
    last = session.ask("x += 1")
    assert (last.value, last.output) == (2, "")


def test_each_turn_has_the_limits_afresh(session):
    work = "import time\nend = time.process_time() + 0.12\nwhile time.process_time() < end: x = 1"
    assert [session.ask(work).fault for _ in range(3)] == [None] * 3


@pytest.mark.parametrize("line", ["while True: pass", "sum(range(10**12))"])
def test_a_limit_ends_a_session(session, line):
    assert (session.ask(line).fault.kind, session.is_listening) == (FaultKind.CPU, False)


def test_a_breakpoint_is_noted_and_passed(session):
    results = [session.ask(line) for line in ("breakpoint(); x = 1", "x = 2")]
    assert [(r.value, r.reached_breakpoint) for r in results] == [(1, True), (2, False)]
