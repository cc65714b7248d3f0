import select

import pytest

from coursekit.sandbox.job import FaultKind, Job, Limits

pytestmark = pytest.mark.unix


def run(sandbox, tmp_path, code, **limits):
    source = f"import os, signal, time\n{code}".encode()
    return sandbox.start(Job(source, str(tmp_path / "a.py"), limits=Limits(**limits))).wait().module


def test_a_supervisor_that_is_kept_waiting_still_reports(sandbox, tmp_path):
    pause = (
        "for number in signal.SIGSTOP, signal.SIGCONT:\n"
        "    os.kill(os.getppid(), number); time.sleep(0.3)"
    )
    result = run(sandbox, tmp_path, f"time.sleep(0.02)\n{pause}\nprint('done')")
    assert (result.fault, result.output) == (None, "done\n")


def test_code_that_is_ready_to_run_outlasts_the_wall_limit_at_low_priority(sandbox, tmp_path):
    code = "while time.process_time() < 0.8: pass\nprint(os.nice(0))"
    result = run(sandbox, tmp_path, code, wall_seconds=0.2)
    assert (result.fault, result.output) == (None, "19\n")


def test_quiet_checks_wait_in_line_and_asked_ones_go_first(sandbox, tmp_path):
    def start(source, **options):
        return sandbox.start(Job(source, str(tmp_path / "a.py"), **options))

    # A job holds its turn until it is waited for or cancelled.
    first, second, dropped, last = (start(b"print(1)", is_quiet=True) for _ in range(4))
    assert start(b"print(2)").wait().module.output == "2\n"
    assert not select.select([dropped._connection, last._connection], [], [], 0.1)[0]
    dropped.cancel()
    assert first.wait().module.output == last.wait().module.output == "1\n"
    assert second.wait().module.output == "1\n"
    assert dropped.wait().module.fault.kind is FaultKind.UNAVAILABLE
