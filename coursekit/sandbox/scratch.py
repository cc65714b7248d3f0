"""Outside a room, code that the learner did not ask to run can change only a scratch folder.

An audit hook refuses whatever Python's own library would do elsewhere, and remembers that it
did. It stops accidents on every system. Where it can, the kernel stands behind it.
"""

import contextlib
import errno
import itertools
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import PurePath
from typing import Any, NoReturn

if sys.platform != "win32":
    import _posixsubprocess

    _UNAUDITED = ((os, "mkfifo"), (os, "mknod"), (_posixsubprocess, "fork_exec"))

_NOWHERE = PurePath(os.path.realpath(os.devnull))  # On Windows, paths compare without case.
_MOST_LINKS = 500
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_REFUSED_EVENTS = """
    os.exec os.fork os.forkpty os.posix_spawn os.spawn os.system os.kill os.killpg
    subprocess.Popen pty.spawn webbrowser.open syslog.syslog
    socket.__new__ socket.getaddrinfo socket.gethostbyaddr socket.gethostbyname
    socket.getnameinfo socket.sethostname
    os.startfile _winapi.CreateProcess _winapi.CreateJunction _winapi.CreateNamedPipe
    _winapi.TerminateProcess winreg.CreateKey winreg.DeleteKey winreg.DeleteValue winreg.SetValue
"""
# For each event, where its arguments have a path that it changes, and that path's `dir_fd`.
_CHANGED_PATHS: dict[str, list[tuple[int, int | None]]] = {
    "_winapi.CopyFile2": [(1, None)],
    "_winapi.CreateFile": [(0, None)],
    "os.chflags": [(0, None)],
    "os.chmod": [(0, 2)],
    "os.chown": [(0, 3)],
    "os.link": [(0, 2), (1, 3)],
    "os.mkdir": [(0, 2)],
    "os.remove": [(0, 1)],
    "os.removexattr": [(0, None)],
    "os.rename": [(0, 2), (1, 3)],
    "os.rmdir": [(0, 1)],
    "os.setxattr": [(0, None)],
    "os.symlink": [(1, 2)],
    "os.truncate": [(0, None)],
    "os.utime": [(0, 3)],
}


class Scratch:
    def __init__(self, folder: str, confine: Callable[[str], None] | None) -> None:
        """`confine` has the kernel refuse all changes outside a folder."""
        self._folder, self._confine = os.path.realpath(folder), confine
        self._refused_events = frozenset(_REFUSED_EVENTS.split())
        self.has_refused = False

    def enter(self, answer_folder: str) -> None:
        """There is no way back. Relative paths read what they would in the answer's folder."""
        # On Windows a link takes a privilege. The code stays where it is, and cannot write there.
        if sys.platform != "win32":
            self._mirror(answer_folder)
        tempfile.tempdir = os.environ["TMPDIR"] = self._folder
        if self._confine:
            with contextlib.suppress(Exception):  # A container can refuse; the hook remains.
                self._confine(self._folder)
        if sys.platform != "win32":
            for module, function in _UNAUDITED:
                setattr(module, function, self._refuse)
        sys.addaudithook(self._audit)

    def _mirror(self, answer_folder: str) -> None:
        parent, name = os.path.split(os.path.realpath(answer_folder))
        working_folder = os.path.join(self._folder, name)
        os.makedirs(working_folder, exist_ok=True)
        _link_entries(answer_folder, working_folder)
        _link_entries(parent, self._folder)
        os.chdir(working_folder)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in self._refused_events:
            self._refuse()
        elif event == "open":
            path, _mode, flags = arguments
            if flags & _WRITING and not isinstance(path, int):
                self._allow_change(path)
        elif event == "sqlite3.connect" and arguments[0] != ":memory:":
            self._allow_change(os.fsdecode(arguments[0]).removeprefix("file:"))
        elif event in _CHANGED_PATHS:
            for path, dir_fd in _CHANGED_PATHS[event]:
                self._allow_change(arguments[path], -1 if dir_fd is None else arguments[dir_fd])

    def _allow_change(self, path: Any, dir_fd: int = -1) -> None:
        if isinstance(path, int):
            path, dir_fd = "", path
        base = os.curdir if dir_fd == -1 else self._path_of(dir_fd)
        if base is None:
            self._refuse()
        real = PurePath(os.path.realpath(os.path.join(base, os.fsdecode(path))))
        if real != _NOWHERE and not real.is_relative_to(self._folder):
            self._refuse()

    def _path_of(self, descriptor: int) -> str | None:
        """None for one that is not of the scratch folder or something in it."""
        wanted = os.fstat(descriptor)
        for folder, _folders, files in os.walk(self._folder):
            for path in (folder, *(os.path.join(folder, file) for file in files)):
                if os.path.samestat(os.lstat(path), wanted):
                    return path
        return None

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        self.has_refused = True
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))


def _link_entries(source: str, target: str) -> None:
    with contextlib.suppress(OSError), os.scandir(source) as entries:
        for entry in itertools.islice(entries, _MOST_LINKS):
            with contextlib.suppress(FileExistsError):
                os.symlink(entry.path, os.path.join(target, entry.name))
