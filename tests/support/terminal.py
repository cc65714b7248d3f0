"""Drives the installed command in a real pseudo-terminal. The benchmark uses this too."""

import contextlib
import os
import select
import signal
import sys
import time
from collections import deque
from pathlib import Path
from unittest import SkipTest

import pexpect
import psutil
import pyte

CLASIFICA = str(Path(sys.executable).with_name("clasifica"))
RIGHT, DOWN = "\x1b[C", "\x1b[B"
F4, F5, F7 = "\x1bOS", "\x1b[15~", "\x1b[18~"
CTRL_Q, CTRL_R = "\x11", "\x12"


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.01)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Terminal:
    def __init__(self, *arguments, command=CLASIFICA, size=(80, 24), cwd=None, **environment):
        if sys.platform == "win32":
            raise SkipTest("pexpect needs a Unix pseudo-terminal")
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._unparsed = deque()
        self.bytes_read = 0
        self.last_read_at = 0.0
        self.child = pexpect.spawn(
            command,
            list(arguments),
            dimensions=size[::-1],
            cwd=cwd,
            env=os.environ | {"TERM": "xterm-256color"} | environment,
            # A test run in a shell's background ignores ctrl+c, and its children would too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.process = psutil.Process(self.child.pid)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.child.close(force=True)

    @property
    def text(self):
        self._parse()
        return "\n".join(self.screen.display)

    def read(self, seconds, parse=True):
        """Take in what arrives within this time. False if nothing did."""
        if not select.select([self.child.child_fd], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self.child.child_fd, 1 << 16)
        except OSError:
            return False
        self.last_read_at = time.perf_counter()
        self.bytes_read += len(data)
        self._unparsed.append((self.last_read_at, data))
        if parse:  # Parsing is slow enough to spoil a timing, so it can be put off.
            self._parse()
        return bool(data)

    def _parse(self):
        while self._unparsed:
            self._stream.feed(self._unparsed.popleft()[1])

    def settle(self, quiet_seconds=0.2):
        while self.read(quiet_seconds):
            pass

    def expect(self, wanted, seconds=20):
        deadline = time.monotonic() + seconds
        while wanted not in self.text:
            assert time.monotonic() < deadline, f"{wanted!r} never appeared in:\n{self.text}"
            self.read(0.05)
        while self.read(0):  # The rest of the same frame.
            pass

    def arrival_of(self, wanted, seconds=20):
        """When the bytes that show this text came in. They are parsed only in a pause."""
        deadline = time.monotonic() + seconds
        while True:
            assert time.monotonic() < deadline, f"{wanted!r} never appeared in:\n{self.text}"
            while self.read(0.25, parse=False):
                pass
            while self._unparsed:
                arrived, data = self._unparsed.popleft()
                self._stream.feed(data)
                if any(wanted in line for line in self.screen.display):
                    return arrived

    def send(self, keys):
        self.child.send(keys)

    def answer(self, prompt, reply):
        self.expect(prompt)
        self.send(reply + "\r")

    def open(self, item_id, expect):
        self.send("\x10")
        self.answer("Search", item_id)
        self.expect(expect)

    def paste(self, text):
        self.send("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")

    def quit(self):
        with contextlib.suppress(OSError):  # It has already left.
            self.send(CTRL_Q)
        wait_until(lambda: not self.read(0.01) and not self.child.isalive())
        self.settle(0)
        return self.child.exitstatus

    def hang_up(self):
        """Close our end, as a dropped connection does."""
        self.child.ptyproc.fileobj.close()
