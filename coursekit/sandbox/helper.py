"""The warm process behind the sandbox: `helper KIND [ROOM]` forks a supervisor for each job.

With a room's folder named, every job is confined.
"""

import importlib
import os
import socket
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Protocol

from coursekit.sandbox.forks import Serve, WarmProcess, serve_forks
from coursekit.sandbox.turns import Haste

# numpy loads these two on first use, which np.unique alone would pay for in every child.
_NUMPY = ("numpy", "numpy.ma", "numpy.random")
_SCIPY = (*_NUMPY, "scipy.special", "scipy.stats")
_LIBRARIES = {
    "numpy": _NUMPY,
    "scipy": _SCIPY,
    "scientific": (
        *_SCIPY,
        "pandas",
        "pandas.io.formats.format",
        "pandas.io.formats.string",
        "sklearn.calibration",
        "sklearn.compose",
        "sklearn.datasets",
        "sklearn.feature_extraction.text",
        "sklearn.feature_selection",
        "sklearn.linear_model",
        "sklearn.metrics",
        "sklearn.model_selection",
        "sklearn.naive_bayes",
        "sklearn.pipeline",
    ),
}
KINDS = ("numpy", "scientific")
"""Enough for any code. A helper with scipy alone forks sooner, which counts in marking a class."""
# A wrong answer is run again at once, for the tutor. The scientific ones take much memory.
_SPARES = {"numpy": 3, "scientific": 2}
# Where jobs' routines come from. Confined code cannot read this program, so they are loaded here.
_ROUTINE_MODULES = ("coursekit.tutor.routines", "coursekit.tutor.debugger.routines")
_HELPER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
    # So that `n_jobs` uses threads. A check cannot watch the interpreters that joblib starts.
    "JOBLIB_MULTIPROCESSING": "0",
    "PYTHONHASHSEED": "0",
}
_NEEDED_TO_START = ("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "LD_LIBRARY_PATH")


class Helper(Protocol):
    """A back end. Over a socket that it admits, a job goes in and its outcome comes out."""

    @property
    def is_running(self) -> bool: ...

    def ensure_running(self) -> None: ...

    def admit(self, client: socket.socket, haste: Haste = Haste.NOW) -> None: ...

    def close(self) -> None: ...


def bare_environment() -> dict[str, str]:
    """Enough for Python to find this program, and nothing else of its user's."""
    kept = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    return kept | _HELPER_ENVIRONMENT | {"LANG": "C.UTF-8"}


def make_helpers(
    room: str | None = None, module: str = "coursekit.sandbox.helper", kinds: Sequence[str] = KINDS
) -> dict[str, WarmProcess]:
    """One of each kind, not yet started. Those of a room confine what they run.

    Another `module` can be started in place of this one, to do something around `prepare`.
    """
    environment = bare_environment() if room else os.environ | _HELPER_ENVIRONMENT
    confined = [room] if room else []
    return {kind: WarmProcess([module, kind, *confined], environment) for kind in kinds}


def make_spares(module: str = "coursekit.sandbox.spare") -> dict[str, Helper]:
    """The same, without fork."""
    from coursekit.sandbox.spares import Spares

    environment = os.environ | _HELPER_ENVIRONMENT
    return {kind: Spares([module, kind], environment, _SPARES[kind]) for kind in KINDS}


def own_helpers(module: str = "coursekit.sandbox.helper") -> Mapping[str, Helper]:
    """For a learner on their own machine: the back end that suits it."""
    return make_spares() if sys.platform == "win32" else make_helpers(module=module)


def load(kind: str, *, with_routines: bool = True) -> None:
    for module in _LIBRARIES[kind] + (_ROUTINE_MODULES if with_routines else ()):
        importlib.import_module(module)


def prepare(kind: str, room: str | None = None, *, with_routines: bool = True) -> Serve:
    load(kind, with_routines=with_routines)
    import psutil

    from coursekit.sandbox import child, supervisor

    confiners = child.Confiners()
    if room is not None:
        from coursekit.sandbox.confinement import RoomConfinement
        from coursekit.sandbox.linux import drop_capabilities

        confiners = child.Confiners(to_room=RoomConfinement(room).apply)
        drop_capabilities()  # Each child does too, but then has nothing left to drop.
    elif sys.platform == "linux":
        from coursekit.sandbox.confinement import scratch_confinement

        confiners = child.Confiners(to_scratch=scratch_confinement())
    return partial(supervisor.serve, confiners=confiners, loaded=psutil.Process().memory_info().vms)


if __name__ == "__main__":
    serve_forks(partial(prepare, *sys.argv[1:]))
