"""The warm process behind the sandbox: `helper KIND [ROOM]` forks a warden for each job.

With a room's folder named, every job is confined.
"""

import importlib
import socket
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from exercises.sandbox.forks import serve_forks

# numpy loads these two on first use, which np.unique alone would pay for in every child.
_NUMPY = ("numpy", "numpy.ma", "numpy.random")
LIBRARIES = {
    "numpy": _NUMPY,
    "scientific": (
        *_NUMPY,
        "scipy.special",
        "scipy.stats",
        "sklearn.datasets",
        "sklearn.feature_extraction.text",
        "sklearn.linear_model",
        "sklearn.metrics",
        "sklearn.model_selection",
        "sklearn.naive_bayes",
    ),
}


def _prepare(kind: str, room: str | None = None) -> Callable[[socket.socket], None]:
    for module in LIBRARIES[kind]:
        importlib.import_module(module)
    from exercises.sandbox import warden

    if room is None:
        return warden.serve
    from exercises.sandbox.confinement import Confinement

    return partial(warden.serve, confine=Confinement(Path(room)).apply)


if __name__ == "__main__":
    serve_forks(partial(_prepare, *sys.argv[1:]))
