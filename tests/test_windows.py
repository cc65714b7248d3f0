"""How Windows differs, imitated so that it is tested on every system."""

import subprocess
import sys
from pathlib import Path

import pytest

from classroom.learner.files import write_atomically
from classroom.learner.transfer import can_travel
from coursekit.text import command_line


@pytest.mark.parametrize(("refusals", "left"), [(2, b"new"), (99, b"old")])
def test_a_save_waits_a_little_for_a_file_that_is_open_elsewhere(
    tmp_path, monkeypatch, refusals, left
):
    (path := tmp_path / "a.py").write_bytes(b"old")
    busy, real, looks = PermissionError(13, "Access is denied"), Path.replace, []
    busy.winerror = 5

    def replace(scratch, target):
        if len(looks) <= refusals:
            raise busy
        return real(scratch, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    try:
        write_atomically(path, b"new", lambda: looks.append(1))
    except PermissionError:
        assert left == b"old"
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [left]


@pytest.mark.parametrize("name", ["a.py:stream", "NUL", "con.py", "com1/a.py", "a.py.", "a?.py"])
def test_an_import_refuses_what_is_no_file_there(monkeypatch, name):
    monkeypatch.setattr(sys, "platform", "win32")
    assert not can_travel(f"answers/{name}")
    assert can_travel("answers/confusion año.py")


def test_a_suggested_command_has_the_quotes_that_cmd_knows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line("validate", r"C:\mi curso") == r'validate "C:\mi curso"'


def test_the_commands_and_screens_import_nothing_that_only_unix_has():
    script = """
import importlib, pkgutil, sys, tui
import plotext, psutil  # These choose by the system themselves.
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "tty", "pwd", "asyncssh"]))
for module in pkgutil.walk_packages(tui.__path__, "tui."):
    if module.name != "tui.cli.app_server":  # A room's.
        importlib.import_module(module.name)
import coursekit.sandbox.spare, coursekit.sandbox.watch
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
