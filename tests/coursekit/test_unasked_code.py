"""Code that the learner did not ask to run, outside a room. The test makes every target."""

import os
import socket
import sys
from pathlib import Path

import pytest

from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.sandbox.job import FaultKind, Job
from tests.support.answers import answer
from tests.support.sandboxes import sandbox_that_imports_tests
from tests.support.terminal import wait_until

HELPERS = {"kernel": "coursekit.sandbox.helper", "hook": "tests.support.macos_helper"}
if sys.platform == "win32":
    HELPERS = {"spare": "coursekit.sandbox.spare"}


@pytest.fixture(scope="module", params=list(HELPERS))
def box(request):
    with sandbox_that_imports_tests(module=HELPERS[request.param]) as made:
        yield made


@pytest.fixture
def folder(tmp_path):
    answers = tmp_path / "answers"
    (answers / "data").mkdir(parents=True)
    for path in (answers / "helpers.py", answers / "data" / "x.txt", tmp_path / "notes.txt"):
        path.write_text("WORD = 'untouched'\n")
    return answers


def run(box, folder, code):
    source = (
        "import ctypes, multiprocessing, os, pathlib, shutil, socket, sqlite3, subprocess; "
        f"real = {str(folder.parent / 'notes.txt')!r}; here = {str(folder)!r}\n{code}"
    )
    return box.start(Job(source.encode(), str(folder / "a.py"), is_quiet=True)).wait().module


def contents(folder):
    return {
        path: (path.stat().st_mode, path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
        for path in folder.parent.rglob("*")
    }


@pytest.mark.parametrize(
    "code",
    [
        "open(real, 'w')",
        "open(real, 'r+')",
        "open('helpers.py', 'a')",
        "open('../notes.txt', 'w')",
        "open('data/new', 'x')",
        "open(os.fsencode(real + '2'), 'w')",
        "pathlib.Path(__file__).write_text('')",
        "import numpy; numpy.save(real, 1)",
        "import numpy; numpy.ones(3).tofile(real)",
        "os.open(real, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(real, 0)",
        "os.remove(real)",
        pytest.param(
            "os.remove('helpers.py', dir_fd=os.open(here, os.O_RDONLY))", marks=pytest.mark.unix
        ),
        "shutil.rmtree(here)",
        "shutil.move(real, 'moved')",
        "open('new', 'w'); os.replace('new', real)",
        "os.link(real, 'link')",
        "os.symlink(real, 'link'); open('link', 'w')",
        "os.chmod(real, 0)",
        pytest.param("os.fchmod(os.open(real, os.O_RDONLY), 0)", marks=pytest.mark.unix),
        "os.utime(real, (0, 0))",
        "os.mkdir(real + '2')",
        pytest.param("os.mkfifo(real + '2')", marks=pytest.mark.unix),
        "os.chdir(here); open('new', 'w')",
        "sqlite3.connect(real + '2')",
        pytest.param("os.fork()", marks=pytest.mark.unix),
        "os.system('true')",
        "subprocess.run(['true'])",
        "os.execv('/bin/true', ['true'])",
        "multiprocessing.get_context('spawn').Process(target=print).start()",
        "os.kill(os.getpid(), 0)",
        "socket.socket(socket.AF_INET, socket.SOCK_DGRAM)",
        "socket.getaddrinfo('127.0.0.1', 1)",
    ],
)
def test_is_refused_and_changes_nothing(box, folder, code):
    before = contents(folder)
    result = run(box, folder, code)
    assert (result.fault.kind, result.fault.line) == (FaultKind.REFUSED, 2)
    assert result.follows_refusal
    assert contents(folder) == before


def test_a_listener_hears_nothing(box, folder):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert run(box, folder, f"socket.socket().connect({listener.getsockname()})").fault
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")
def test_the_kernel_refuses_what_the_hook_cannot_see(sandbox, folder):
    before = contents(folder)
    calls = (
        "c.creat(p, 0), c.unlink(p), c.chmod(p, 0), c.truncate(p, 0), c.socket(2, 2, 0), c.fork()"
    )
    result = run(sandbox, folder, f"c, p = ctypes.CDLL(None), real.encode(); print({{{calls}}})")
    assert (result.output, contents(folder)) == ("{-1}\n", before)


@pytest.mark.parametrize(
    "code",
    [
        "from helpers import WORD",
        "for p in real, 'helpers.py', 'data/x.txt', '../notes.txt': assert open(p).read()",
        pytest.param(
            "print(1, file=open('n', 'w')); assert open('n').read() == '1\\n'; os.remove('n')",
            marks=pytest.mark.unix,
        ),
        pytest.param(
            "os.makedirs('a/b'); open('a/b/c', 'w+'); os.rename('a/b/c', 'c'); shutil.rmtree('a')",
            marks=pytest.mark.unix,
        ),
        "import tempfile; tempfile.TemporaryFile().write(b'x'); print(file=open(os.devnull, 'w'))",
        "sqlite3.connect(':memory:').execute('create table t (x)')",
        "from concurrent import futures; futures.ThreadPoolExecutor().submit(int).result()",
        "import decimal, fractions, statistics, hashlib, doctest, logging, numpy.linalg",
    ],
)
def test_honest_work_runs_and_leaves_nothing(box, folder, code):
    before = contents(folder)
    result = run(box, folder, f"{code}\nimport tempfile; print(tempfile.gettempdir())")
    assert (result.fault, result.follows_refusal) == (None, False)
    wait_until(lambda: not Path(result.output.strip()).exists())
    assert contents(folder) == before


def test_a_large_library_can_be_imported(box, folder):
    assert run(box, folder, "__import__('pandas').read_csv('data/x.txt')").fault is None


def test_an_asked_run_has_the_learners_rights(box, folder):
    Attempt.run(box, b"open('new', 'w')", folder / "a.py").finish()
    assert "new" in os.listdir(folder)


@pytest.mark.parametrize(
    "body",
    [
        "open({log!r}, 'w')",
        "try: open({log!r}, 'w')\n    except OSError: return 0",
        pytest.param("import subprocess; subprocess.run(['true'])", marks=pytest.mark.unix),
    ],
)
def test_a_refusal_is_never_shown_as_a_cross(box, folder, body):
    line = "    " + body.format(log=str(folder / "log"))
    source = answer("odds-ratio", "with_math", ("    a, b,", f"{line}\n    a, b,")).encode()
    task = (box, all_exercises()["odds-ratio"], source, folder / "a.py")
    assert [mark.passed for mark in Attempt.quiet(*task).verdict().marks] == [True, True, None]
    assert all(mark.passed for mark in Attempt.check(*task).verdict().marks)
