"""The back end without fork, on any system. `pytest --spares` puts other tests through it too."""

import os
import subprocess
import sys
import threading

import psutil
import pytest

from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import FaultKind, Job, Limits
from coursekit.sandbox.spares import Spares
from tests.support.answers import answer, check
from tests.support.routines import shell
from tests.support.sandboxes import sandbox_without_fork
from tests.support.terminal import is_gone, wait_until
from tests.support.tutor import gaussian, marked_lines, tutor_for

STARTS_A_SLEEPER = """\
import os, subprocess, sys, time
other = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
with open("pids.new", "w") as file: print(os.getpid(), other.pid, file=file)
os.rename("pids.new", "pids")
time.sleep(60)
"""


@pytest.fixture(scope="module")
def sandbox():
    with sandbox_without_fork() as made:
        yield made


@pytest.fixture
def path(tmp_path):
    (tmp_path / "José Ñ").mkdir()
    return tmp_path / "José Ñ" / "a.py"


def run(sandbox, path, source, **options):
    return sandbox.start(Job(source.encode(), str(path), **options)).wait().module


def test_a_right_answer_with_crlf_passes(sandbox):
    source = answer("gaussian-nb", "vectorised").replace("\n", "\r\n")
    assert check(sandbox, "gaussian-nb", source).status == "passed"


def test_the_tutor_finds_the_line(sandbox):
    source = gaussian(("(2 * self.width)", "self.width"))
    verdict = tutor_for(sandbox, "gaussian-nb", source).look()
    assert {line.number for line in verdict.lines} >= marked_lines(source)


def test_the_tutor_can_stop_a_slow_edit(sandbox, path):
    source = (
        "from coursekit.tutor.cpu_timer import TooSlow, run_within\n"
        "try: run_within(0.01, lambda: exec('while True: pass'))\n"
        "except TooSlow: print('stopped', run_within(1, lambda: 7))\n"
    )
    assert run(sandbox, path, source).output == "stopped 7\n"


def test_a_run_is_beside_its_neighbours_and_prints_any_text(sandbox, path):
    path.with_name("helpers.py").write_text("WORD = 'año σ'", "utf-8")
    result = run(sandbox, path, "import helpers\nprint(helpers.WORD)\n[][0]")
    assert (result.output, result.fault.line) == ("año σ\n", 3)


@pytest.mark.parametrize(
    ("code", "limits", "kind", "line"),
    [
        ("while True: pass", Limits(0.2), FaultKind.CPU, 2),
        ("sum(range(10**12))", Limits(0.2), FaultKind.CPU, None),
        ("time.sleep(99)", Limits(wall_seconds=0.5), FaultKind.WALL, 2),
        ("while True: print('x' * 999)", Limits(output_bytes=50_000), FaultKind.FLOOD, 2),
        (
            "while True: a.append([1] * 999_999); time.sleep(0.01)",
            Limits(memory_bytes=32 << 20),
            FaultKind.MEMORY,
            2,
        ),
        ("os._exit(0)", Limits(), FaultKind.VANISHED, None),
    ],
)
def test_a_limit_names_the_line(sandbox, path, code, limits, kind, line):
    fault = run(sandbox, path, f"import os, time; a = []\n{code}", limits=limits).fault
    assert (fault.kind, fault.line) == (kind, line)


def test_unasked_code_reads_its_folder_and_changes_nothing(sandbox, path):
    path.with_name("data.txt").write_text("kept")
    source = (
        "import os, subprocess, sys, tempfile\n"
        "print(open('data.txt').read(), tempfile.TemporaryFile().write(b'12'))\n"
        "for act in (lambda: open('data.txt', 'w'), lambda: subprocess.run([sys.executable])):\n"
        "    try: act()\n"
        "    except PermissionError: print('refused')\n"
    )
    result = run(sandbox, path, source, is_quiet=True)
    assert (result.output, result.follows_refusal) == ("kept 2\nrefused\nrefused\n", True)
    assert path.with_name("data.txt").read_text() == "kept"


def test_a_session_has_its_limits_afresh_until_one_ends_it(sandbox, path):
    session = sandbox.start(Job(b"", str(path), None, Limits(0.2), session=shell))
    assert session.wait().module.value == "ready"
    assert session.ask("x = 0; print('one')").output == "one\n"
    work = "import time\nend = time.process_time() + 0.12\nwhile time.process_time() < end: pass"
    assert [session.ask(f"{work}\nx += 1").value for _ in range(3)] == [1, 2, 3]
    fault = session.ask("while True: pass").fault
    assert (fault.kind, session.is_listening) == (FaultKind.CPU, False)


def test_cancelling_ends_the_code_and_what_it_started(sandbox, path):
    running, pids = sandbox.start(Job(STARTS_A_SLEEPER.encode(), str(path))), path.with_name("pids")
    waiting = threading.Thread(target=running.wait)
    waiting.start()
    wait_until(pids.exists, seconds=60)
    processes = [psutil.Process(int(pid)) for pid in pids.read_text().split()]
    running.cancel()
    waiting.join()
    wait_until(lambda: all(map(is_gone, processes)))


def test_a_sleeper_that_has_given_way_is_stopped_too(sandbox, path):
    limits = Limits(wall_seconds=0.2)
    result = run(sandbox, path, "import time; time.sleep(60)", is_quiet=True, limits=limits)
    assert result.fault.kind is FaultKind.WALL


def sandbox_whose_spares_run(*arguments):
    return Sandbox({"numpy": Spares(arguments, os.environ, 1)})


def test_a_spare_that_cannot_load_is_reported(path):
    with sandbox_whose_spares_run("no_such_module") as broken:
        assert broken.start(Job(b"", str(path))).wait().module.fault.kind is FaultKind.UNAVAILABLE


def test_a_job_can_be_cancelled_while_it_waits_for_a_spare(path):
    with sandbox_whose_spares_run("json.tool") as loading:  # It waits for input, and never greets.
        running = loading.start(Job(b"", str(path)))
        running.cancel()
        assert running.wait().module.fault.kind is FaultKind.UNAVAILABLE


def test_none_is_left_when_the_app_is_killed(path):
    source = b"open('began', 'w').close()\nwhile True: pass"
    script = (
        "from coursekit.sandbox import client, helper, job\n"
        "sandbox = client.Sandbox(helper.make_spares())\n"
        f"sandbox.start(job.Job({source!r}, {str(path)!a}, limits=job.Limits(60))).wait()"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as app:
        wait_until(path.with_name("began").exists, seconds=60)
        processes = psutil.Process(app.pid).children(recursive=True)
        app.kill()
    assert len(processes) > 1
    wait_until(lambda: all(map(is_gone, processes)), seconds=60)
