"""Code that never gives a proper result: each way gets its own message, and none passes."""

import os
import threading
import time
from pathlib import Path

import psutil
import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.grading.judge import judge
from coursekit.grading.reference import reference_for
from coursekit.sandbox.case import case
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.job import Fault, FaultKind, Job, Limits
from tests.support.answers import answer, check
from tests.support.terminal import is_gone, wait_until

SHORT = Limits(cpu_seconds=0.4, wall_seconds=8, memory_bytes=64 << 20)


def with_body(body):
    return f"import os, sys, time, numpy as np\ndef odds_ratio(beta, delta):\n    {body}\n"


def check_within(sandbox, source, limits, path="/answer.py"):
    reference = reference_for(all_exercises()["odds-ratio"])
    job = Job(source.encode(), str(path), reference.cases, limits)
    return judge(reference, job, sandbox.start(job).wait())


@pytest.mark.parametrize(
    ("body", "status", "line", "words"),
    [
        ("return (", "error", 3, "SyntaxError"),
        ("return “1”", "error", 3, "curly quote"),
        ("return\xa01", "error", 3, "no-break space"),
        ("return 2.718 ^ beta", "error", 3, "not a power"),
        ("return 1 / 0", "error", 3, "ZeroDivisionError"),
        ("return np.linalg.inv(np.zeros((2, 2)))", "error", 3, "Singular matrix"),
        ("return undefined", "error", 3, "NameError"),
        ("return np.float(1)", "error", 3, "Write float"),
        ("return np.Inf", "error", 3, "Write np.inf"),
        ("return odds_ratio(beta, delta)", "error", 3, "RecursionError"),
        ("raise KeyboardInterrupt", "error", 3, "KeyboardInterrupt"),
        ("sys.exit(0)", "error", 3, "sys.exit"),
        ("os._exit(0)", "error", None, "os._exit"),
        ("return input('beta? ')", "error", 3, "input()"),
        ("return sys.stdin.read()", "error", 3, "input()"),
        ("while True: print('again and again and again')", "error", 3, "printed more than"),
        ("while True: os.write(2, b'x' * 999)", "error", 3, "printed more than"),
        ("return np.ones(10**11)", "error", 3, "memory"),
        ("return bytearray(2 * 10**9)", "error", 3, "memory"),
        ("os.abort()", "error", None, "crashed"),
        ("pass", "failed", None, "returned None"),
        ("return float('nan')", "failed", None, "NaN"),
        ("return float('inf')", "failed", None, "infinity"),
        ("return [np.exp(beta * delta)]", "failed", None, "wrong shape"),
        ("return str(np.exp(beta * delta))", "failed", None, "kind of value: str"),
        ("return np.zeros(10**6)", "failed", None, "far larger"),
        ("return iter(int, 1)", "failed", None, "far larger"),
        ("return 10**400", "failed", None, "far larger"),
        ("a = []; a.append(a); return a", "failed", None, "far larger"),
        ("return type('Yes', (), {'__eq__': lambda *_: True})()", "failed", None, "value: Yes"),
        ("import engine.odds_ratios as o; return o.odds_ratio(beta, delta)", "failed", 3, "engine"),
    ],
)
def test_fault(sandbox, body, status, line, words):
    verdict = check(sandbox, "odds-ratio", with_body(body))
    assert (verdict.status, verdict.line) == (status, line)
    assert words in verdict.message
    assert "Traceback" not in verdict.message
    assert "sandbox" not in verdict.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "needs `odds_ratio`"),
        ("def odds_ratio(beta): return 1", "cannot be called"),
        ("odds_ratio = 3", "cannot be called"),
        ("import sys; sys.exit()", "sys.exit"),
        ("import os; os._exit(0)", "os._exit"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("x = 'año'".encode("cp1252"), "UTF-8"),
        ("x = 1".encode("utf-16"), "UTF-8"),
    ],
)
def test_fault_of_the_whole_file(sandbox, source, words):
    verdict = check(sandbox, "odds-ratio", source)
    assert verdict.status == "error"
    assert words in verdict.message


def test_a_misspelled_name_gets_no_advice_about_the_mathematics(sandbox):
    assert "\n" not in check(sandbox, "sigmoid", "def sigmoid(z): return zz").summary


def test_a_missing_method_is_named(sandbox):
    source = answer("gaussian-nb", "vectorised", ("def predict(", "def predcit("))
    verdict = check(sandbox, "gaussian-nb", source)
    assert "needs `predict`" in verdict.message
    assert [mark.passed for mark in verdict.marks][:3] == [True, True, False]


def test_handing_the_work_to_scikit_learn_fails(sandbox):
    verdict = check(sandbox, "gaussian-nb", "from sklearn.naive_bayes import GaussianNB")
    assert verdict.status == "failed"
    assert "This calls scikit-learn" in verdict.message


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("pass", "futures.ThreadPoolExecutor().submit(work, beta * delta).result()"),
        pytest.param(
            "pass",
            "futures.ProcessPoolExecutor(1).submit(work, beta * delta).result()",
            marks=pytest.mark.unix,
        ),
        ("p = pool.ThreadPool(1)", "p.apply(work, [beta * delta])"),
        ("p = None", "asyncio.run(asyncio.to_thread(work, beta * delta))"),
        pytest.param("p = pool.Pool(1)", "p.apply(work, [beta * delta])", marks=pytest.mark.unix),
        ("import joblib", "joblib.Parallel(2)([joblib.delayed(work)(beta * delta)])[0]"),
    ],
)
@pytest.mark.parametrize("borrows", [True, False])
def test_work_in_a_thread_or_a_pool_is_watched_too(sandbox, setup, call, borrows):
    source = (
        "import asyncio, math\nfrom concurrent import futures\nfrom multiprocessing import pool\n"
        "from sklearn.utils import gen_batches\n"
        f"def work(x):\n    {'list(gen_batches(1, 1))' if borrows else 'pass'}\n"
        f"    return math.exp(x)\n{setup}\n"
        f"def odds_ratio(beta, delta):\n    return {call}\n"
    )
    job = Job(source.encode(), "/answer.py", (case("odds_ratio(0, 1)"),) * 2)
    results = sandbox.start(job).wait().cases
    if borrows:
        assert [r.fault for r in results] == [Fault(FaultKind.DELEGATED, "scikit-learn", 6)] * 2
    else:
        assert [r.value for r in results] == [1, 1]


@pytest.mark.parametrize("module", ["helpers", "tools.maths"])
@pytest.mark.parametrize(
    ("text", "own_line", "words"),
    [
        ("def f():\n    return 1 / 0", 3, "ZeroDivisionError"),
        ("def f():\n    raise NotImplementedError", 3, "not written yet"),
        ("def f():\n    while True: pass", 3, "still running"),
        ("import statistics\ndef f(): statistics.mean([])", 3, "StatisticsError"),
        ("def f():\n    return (", 1, "cannot read this code"),
        ("x = 1\nx = undefined", 1, "NameError"),
    ],
)
def test_a_fault_in_an_imported_file_is_blamed_on_it(
    sandbox, tmp_path, module, text, own_line, words
):
    file = module.replace(".", os.sep) + ".py"
    (tmp_path / "tools").mkdir()
    (tmp_path / file).write_text(text)
    source = f"from {module} import f\ndef odds_ratio(beta, delta):\n    return f()\n"
    verdict = check_within(sandbox, source, Limits(cpu_seconds=0.1), tmp_path / "answer.py")
    assert verdict.summary.startswith(f"{file}, line 2: ")
    assert words in verdict.summary
    assert f"2 | {text.splitlines()[1].strip()}\nLine {own_line} of this file" in verdict.summary
    assert verdict.lines == ()


def test_a_right_answer_that_floods_does_not_pass(sandbox):
    source = answer("odds-ratio", "with_math") + "\nprint('x' * 1_100_000)"
    assert "printed more than" in check(sandbox, "odds-ratio", source).message


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("while True: pass", {3}),
        ("while True:\n        try: beta += 1\n        except BaseException: pass", {3, 4}),
        ("return sum(range(10**12))", {None}),
    ],
)
def test_an_endless_loop_times_out(sandbox, body, lines):
    verdict = check_within(sandbox, with_body(body), SHORT)
    assert verdict.status == "timeout"
    assert verdict.line in lines
    assert "loop that never ends" in verdict.message


def test_a_sleeper_times_out(sandbox):
    verdict = check_within(sandbox, with_body("time.sleep(99)"), Limits(wall_seconds=0.5))
    assert (verdict.status, verdict.line) == ("timeout", 3)
    assert "still waiting" in verdict.message


def test_a_quiet_check_that_runs_out_of_time_marks_nothing_wrong(sandbox):
    source = answer("odds-ratio", "with_math", ("    a, b,", "    while True: pass\n    a, b,"))
    attempt = Attempt.quiet(sandbox, all_exercises()["odds-ratio"], source.encode(), Path("/a.py"))
    assert [mark.passed for mark in attempt.verdict().marks] == [True, True, None]


def test_memory_that_grows_is_stopped(sandbox):
    source = with_body("a = []\n    while True: a.append([0] * 9999)")
    verdict = check_within(sandbox, source, Limits(memory_bytes=32 << 20))
    assert (verdict.status, verdict.line) == ("error", 4)
    assert "memory" in verdict.message


def test_escape_sequences_stay_text(sandbox):
    verdict = check(sandbox, "odds-ratio", with_body(r"print('\x1b[2J'); raise OSError('\x1b]0;')"))
    assert verdict.output == "�[2J"
    assert "\x1b" not in verdict.message


def run(sandbox, source, path=Path("/answer.py")):
    return Attempt.run(sandbox, source.encode(), path)


def test_a_run_executes_main_beside_its_neighbours(sandbox, tmp_path):
    (tmp_path / "engine.py").write_text("VALUE = 7")
    source = (
        "import engine, sys\nif __name__ == '__main__':\n    print(engine.VALUE)\n    sys.exit()"
    )
    verdict = run(sandbox, source, tmp_path / "answer.py").verdict()
    assert (verdict.status, verdict.output) == ("passed", "7")


def test_a_run_keeps_what_was_printed_before_its_error(sandbox):
    verdict = run(sandbox, "print('so far', end='')\n[][0]").verdict()
    assert (verdict.status, verdict.line, verdict.output) == ("error", 2, "so far")


def test_runs_draw_fresh_random_numbers(sandbox):
    source = "import numpy as np; print(np.random.rand())"
    assert run(sandbox, source).verdict().output != run(sandbox, source).verdict().output


@pytest.mark.unix
def test_cancelling_ends_the_code_and_what_it_started(sandbox, tmp_path):
    pids = tmp_path / "pids"
    source = (
        f"import os, time\nos.fork()\nprint(os.getpid(), file=open({str(pids)!r}, 'a'))\n"
        "time.sleep(60)"
    )
    attempt = run(sandbox, source)
    waiting = threading.Thread(target=attempt.verdict)
    waiting.start()
    wait_until(lambda: pids.exists() and len(pids.read_text().split()) == 2)
    processes = [psutil.Process(int(pid)) for pid in pids.read_text().split()]
    attempt.cancel()
    waiting.join()
    wait_until(lambda: all(map(is_gone, processes)), seconds=5)


@pytest.mark.parametrize(
    "start",
    [
        "print(subprocess.Popen(['sleep', '60'], start_new_session=True).pid)",
        "r, w = os.pipe()\n"
        "if not os.fork():\n"
        "    os.setsid()\n"
        "    if os.fork(): os._exit(0)\n"
        "    os.write(w, b'%d' % os.getpid()); time.sleep(60)\n"
        "print(int(os.read(r, 20))); os.wait()",
    ],
)
@pytest.mark.parametrize("ending", ["pass", "os._exit(0)"])
@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can adopt orphans")
def test_processes_that_leave_the_session_end_with_the_run(sandbox, start, ending):
    pid = int(run(sandbox, f"import os, subprocess, time\n{start}\n{ending}").verdict().output)
    wait_until(lambda: not psutil.pid_exists(pid), seconds=5)


@pytest.mark.unix
def test_a_spare_that_was_killed_is_replaced():
    before = set(psutil.Process().children())
    with Sandbox() as sandbox:
        assert run(sandbox, "print(1)").verdict().output == "1"
        (helper,) = set(psutil.Process().children()) - before
        spare = []

        def has_settled():  # The two that ran the job may still be there.
            spare[:] = helper.children(recursive=True)
            time.sleep(0.2)
            return len(spare) == 2 and spare == helper.children(recursive=True)

        wait_until(has_settled)
        spare[0].kill()
        wait_until(lambda: all(map(is_gone, spare)))
        assert run(sandbox, "print(2)").verdict().output == "2"


@pytest.mark.unix
def test_a_dead_helper_is_replaced():
    before = set(psutil.Process(os.getpid()).children())
    with Sandbox() as sandbox:
        assert run(sandbox, "print(1)").verdict().output == "1"
        (helper,) = set(psutil.Process(os.getpid()).children()) - before
        helper.kill()
        wait_until(lambda: is_gone(helper))
        assert run(sandbox, "print(2)").verdict().output == "2"
