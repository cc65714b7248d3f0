from coursekit.sandbox.job import Job, Limits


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
