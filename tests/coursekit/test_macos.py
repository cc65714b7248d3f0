"""Limits, on a simulation of what macOS does differently."""

import psutil
import pytest

from coursekit.sandbox.job import FaultKind, Job, Limits
from tests.support.sandboxes import sandbox_that_imports_tests
from tests.support.terminal import is_gone, wait_until

pytestmark = pytest.mark.unix


@pytest.fixture(scope="module")
def run():
    with sandbox_that_imports_tests(module="tests.support.macos_helper") as sandbox:

        def run(code, **limits):
            source = f"import subprocess, time\n{code}".encode()
            return sandbox.start(Job(source, "/a.py", limits=Limits(**limits))).wait().module

        yield run


def test_a_refused_memory_limit_stops_nothing(run):
    result = run("print(1)")
    assert (result.fault, result.output) == (None, "1\n")


@pytest.mark.parametrize("code", ["time.sleep(99)", "while True: time.sleep(0.02)"])
def test_a_sleeper_meets_the_wall_limit(run, code):
    fault = run(code, wall_seconds=0.3).fault
    assert (fault.kind, fault.line) == (FaultKind.WALL, 2)


def test_memory_is_limited_all_the_same(run):
    fault = run(
        "a = [b'x' * (n << 13) for n in range(160)]; time.sleep(5)", memory_bytes=32 << 20
    ).fault
    assert (fault.kind, fault.line) == (FaultKind.MEMORY, 2)


def test_a_process_in_a_new_session_ends_with_the_run(run):
    pid = int(run("print(subprocess.Popen(['sleep', '60'], start_new_session=True).pid)").output)
    try:
        process = psutil.Process(pid)
    except psutil.NoSuchProcess:
        return
    wait_until(lambda: is_gone(process), seconds=5)
