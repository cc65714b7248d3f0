"""Notices when graded code calls a library that has the finished answer."""

import mmap
import multiprocessing
import os
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any

import engine
from coursekit.sandbox.blame import Blame, Forbidden
from coursekit.sandbox.job import Fault, FaultKind

_ENGINE_FOLDER = os.path.dirname(engine.__file__) + os.sep
_LIBRARIES = (None, "engine", "scikit-learn")
_PACKAGES = ("engine", "sklearn")
_WATCHING, _CALLED, _LINE = range(3)


class DelegationGuard:
    """Make it before the file runs, which may start a pool for its functions to use later.

    Watching slows every call, so it begins only when one of the libraries has been imported.
    """

    def __init__(self, blame: Blame) -> None:
        self._blame = blame
        self._harmless: set[str | None] = set()
        self._shared = memoryview(mmap.mmap(-1, 12)).cast("I")  # With forks, too.
        self._is_needed = "sklearn" in sys.modules or any(map(_is_of_engine, vars(engine).values()))
        sys.meta_path.insert(0, self)
        threading.settrace(self._note_call)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=lambda: sys.settrace(self._note_call))
            # Workers of any other kind are fresh interpreters, which could not be watched.
            multiprocessing.set_start_method("fork", force=True)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        """Python asks this about each new import. The finding is left to others."""
        if name.partition(".")[0] in _PACKAGES:
            self._is_needed = True
            if self._shared[_WATCHING] and not sys.gettrace():  # The graded call imports it.
                sys.settrace(self._stop_at_call)

    def run(self, graded_call: Callable[[], Any]) -> Any:
        self._shared[_CALLED], self._shared[_WATCHING] = 0, 1
        if self._is_needed:
            sys.settrace(self._stop_at_call)
        try:
            return graded_call()
        finally:
            sys.settrace(None)
            self._shared[_WATCHING] = 0
            # Whatever came of it: a bare `except:` may have swallowed it, or a worker made it.
            if library := _LIBRARIES[self._shared[_CALLED]]:
                line = self._shared[_LINE] or None
                raise Forbidden(Fault(FaultKind.DELEGATED, library, line))

    def _stop_at_call(self, frame: FrameType, event: str, argument: object) -> None:
        module = frame.f_globals.get("__name__")
        if module in self._harmless:  # This runs for every call, numpy's own included.
            return
        if library := _ready_made(frame):
            raise Forbidden(self._note(library, frame))
        self._harmless.add(module)

    def _note_call(self, frame: FrameType, event: str, argument: object) -> None:
        """An exception would end a pool's worker, and leave the pool waiting for it."""
        is_news = self._shared[_WATCHING] and not self._shared[_CALLED]
        if is_news and (library := _ready_made(frame)):
            self._note(library, frame)

    def _note(self, library: str, frame: FrameType) -> Fault:
        fault = self._blame.place(Fault(FaultKind.DELEGATED, library), traceback.walk_stack(frame))
        self._shared[_LINE], self._shared[_CALLED] = fault.line or 0, _LIBRARIES.index(library)
        return fault


def _is_of_engine(value: object) -> bool:
    """A module of it that is loaded can be imported again without any finder being asked."""
    return isinstance(value, ModuleType) and value.__name__.startswith("engine.")


def _ready_made(frame: FrameType) -> str | None:
    """The library with the finished answer that this call enters, if any."""
    if frame.f_code.co_filename.startswith(_ENGINE_FOLDER):
        return "engine"
    module = str(frame.f_globals.get("__name__"))
    return "scikit-learn" if module.startswith("sklearn.") else None
