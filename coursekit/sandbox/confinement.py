"""What the kernel lets a learner's code do in a room: compute, print, and read libraries.

Landlock decides which files can be opened. A seccomp allow-list refuses every other way out:
sockets, signals, new processes and threads, and changes to files' names, modes and times.

Outside a room, the same two keep code that nobody asked to run to its scratch folder.
"""

import errno
import fcntl
import importlib.util
import os
import platform
import socket
import sys
import sysconfig
import termios
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from coursekit.sandbox.linux import drop_capabilities

_OWN_PACKAGES = ("engine", "coursekit", "exercises", "lessons", "own_data", "classroom", "tui")
_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/etc/ld.so.cache")
_HARMLESS_CALLS = """
    read readv pread64 write writev lseek close dup dup2 dup3
    stat lstat fstat newfstatat statx access faccessat faccessat2
    getdents64 readlink readlinkat getcwd
    brk mmap munmap mremap mprotect futex sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer
    time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
    select pselect6 poll ppoll
    getpid gettid getuid geteuid getgid getegid getrandom getrusage uname sysinfo
    exit exit_group
"""
# Landlock decides where the first of these may act. The last line is for threads.
_SCRATCH_CALLS = """
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat
    pwrite64 ftruncate fsync fdatasync sendfile chdir fchdir statfs fstatfs umask getppid
    rseq set_robust_list pipe pipe2
"""
_OPEN_CALLS = (("open", 1), ("openat", 2))  # With the position of their flags.
_CLONE_THREAD = 0x10000
_FIRST_PRIVILEGED_ADVICE = 100  # MADV_HWPOISON


class RoomConfinement:
    """Worked out once, and applied by each fork to itself."""

    def __init__(self, room: str) -> None:
        from py_landlock import AccessFs, Landlock

        own = [Path(__file__).resolve().parents[2] / name for name in _OWN_PACKAGES]
        # Lenient only about what newer kernels add, all of which the allow-list also refuses.
        self._files = Landlock(strict=False)
        self._reading = AccessFs.READ_FILE
        for root in _libraries():
            if root.is_dir():
                self._files.add_path_rule(root, access=AccessFs.READ_DIR)
            for path in _all_but([Path(room).resolve(), *own], root):
                self._files.add_path_rule(path, access=self._reading)
        self._files.add_path_rule("/dev/urandom", access=self._reading)
        self._files.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
        self._calls = _allow_list()

    def apply(self, own_folder: str) -> None:
        """There is no way back. The learner's own folder can be read, and nothing written."""
        # When memory runs out, the kernel is to end this before any seat or the server.
        Path("/proc/self/oom_score_adj").write_text("1000")
        if os.path.isdir(own_folder):
            self._files.allow_read(own_folder)
        # scikit-learn looks here for the libraries whose threads it limits.
        self._files.add_path_rule("/proc/self/maps", access=self._reading)
        self._files.apply()
        drop_capabilities()
        self._calls.load()


def scratch_confinement() -> Callable[[str], None] | None:
    """Lets the caller read anything, and change only the folder given. None if the kernel can't."""
    try:
        from py_landlock import AccessFs, Landlock
        from pyseccomp import ALLOW, ERRNO, MASKED_EQ, Arg

        files = Landlock(strict=False).allow_read("/")
        files.add_path_rule(os.devnull, access=AccessFs.WRITE_FILE | AccessFs.TRUNCATE)
        calls = _allow_list()
        for name in _SCRATCH_CALLS.split():
            calls.add_rule(ALLOW, name)
        for name, flags in _OPEN_CALLS:
            calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_RDWR))
        calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
        calls.add_rule(ERRNO(errno.ENOSYS), "clone3")  # Its flags are unseen; libc then uses clone.
    except Exception:  # Each library has errors of its own, some raised on import.
        return None

    def apply(folder: str) -> None:
        files.allow_read_write(folder).add_path_rule(folder, access=AccessFs.REFER).apply()
        calls.load()

    return apply


def why_unavailable() -> str | None:
    """Try it, in a fork. Call this before starting any thread."""
    if sys.platform != "linux":
        return platform.system()
    ours, theirs = socket.socketpair()
    if (pid := os.fork()) == 0:
        try:
            os.write(theirs.fileno(), _try_it().encode())
        finally:
            os._exit(0)
    theirs.close()
    with ours, ours.makefile() as stream:
        answer = stream.read()
    os.waitpid(pid, 0)
    return None if answer == "confined" else answer or "the trial ended without an answer"


def _try_it() -> str:
    try:
        RoomConfinement(__file__).apply("")
    except Exception as error:  # Each library has errors of its own, some raised on import.
        return str(error)
    escapes: dict[str, Callable[[], object]] = {
        "Landlock": lambda: os.open(__file__, os.O_RDONLY),
        "seccomp": lambda: socket.socket(socket.AF_UNIX),
    }
    for name, escape in escapes.items():
        try:
            escape()
        except PermissionError:
            continue
        return f"{name} has no effect"
    return "confined"


def is_among_libraries(path: Path) -> bool:
    """Whether confined code can read it, unless it is in the room."""
    return any(path.is_relative_to(root) for root in _libraries())


def _libraries() -> set[Path]:
    """Python's own folders and the system's, but not sys.path: that can hold anybody's files."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    specs = map(importlib.util.find_spec, ("numpy", "pandas", "scipy", "sklearn"))
    installed = [Path(spec.origin).parents[1] for spec in specs if spec and spec.origin]
    named: list[str | Path] = [*_SYSTEM, *python, *installed, Path(sys.base_prefix, "lib")]
    return {Path(path).resolve() for path in named if os.path.exists(path)}


def _all_but(hidden: list[Path], path: Path) -> Iterator[Path]:
    """Landlock can only allow, so a folder with something to hide is allowed piece by piece."""
    if path in hidden or path.is_symlink():
        return
    if any(secret.is_relative_to(path) for secret in hidden):
        for entry in path.iterdir():
            yield from _all_but(hidden, entry)
    else:
        yield path


def _allow_list() -> Any:
    from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for name in _HARMLESS_CALLS.split():
        calls.add_rule(ALLOW, name)
    for name, flags in _OPEN_CALLS:
        # Before Linux 6.2, Landlock lets a file that is opened only to read be truncated.
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        calls.add_rule(ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY))
    # Their other requests can lock a file, or aim a signal at another process.
    for request in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, request))
    for request in (termios.FIOCLEX, termios.TCGETS):
        calls.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
    calls.add_rule(ALLOW, "madvise", Arg(2, LT, _FIRST_PRIVILEGED_ADVICE))
    calls.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # To read its own limits.
    return calls
