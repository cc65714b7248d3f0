"""What went wrong in a learner's code, and on which line of which of their files."""

import linecache
import os
import sys
import traceback
from collections.abc import Iterable
from dataclasses import replace
from types import FrameType

from coursekit.sandbox.job import Fault, FaultKind, ImportedLine

_MAX_DETAIL = 600
Stack = Iterable[tuple[FrameType, int | None]]


class Forbidden(BaseException):
    """Not an Exception, so that a learner's `except Exception` does not hide it."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Blame:
    def __init__(self, path: str, refusal: FaultKind | None) -> None:
        """Make it before the code runs. `refusal` is what a PermissionError means, if confined."""
        self._path, self._folder = path, os.path.join(os.path.dirname(path), "")
        self._refusal = refusal
        self._libraries = set(sys.modules) - {"engine"}

    def place(self, fault: Fault, innermost_first: Stack) -> Fault:
        """Add the innermost line of the answer, and of any file of theirs that it had entered."""
        imported = fault.imported
        for frame, number in innermost_first:
            line = number or _line_before(frame)
            if frame.f_code.co_filename == self._path:
                return replace(fault, line=line, imported=imported)
            if line and not imported and self._is_imported_from_folder(frame):
                imported = self._imported_line(frame.f_code.co_filename, line)
        return replace(fault, imported=imported)

    def describe(self, error: BaseException) -> Fault:
        frames = list(traceback.walk_tb(error.__traceback__))
        if isinstance(error, RecursionError):
            del frames[len(frames) // 2 :]  # The deepest frame may be one that had only begun.
        fault = self.place(Fault(FaultKind.EXCEPTION), reversed(frames))
        is_in_their_code = bool(fault.line or fault.imported)
        match error:
            case Forbidden():
                return self.place(error.fault, reversed(frames))
            case MemoryError():
                return replace(fault, kind=FaultKind.MEMORY)
            case SystemExit():
                code = str(error.code or 0)[:_MAX_DETAIL]
                return replace(fault, kind=FaultKind.EXIT, detail=code)
            case NotImplementedError() if is_in_their_code:
                return replace(fault, kind=FaultKind.UNWRITTEN)
            case SyntaxError() if syntax := self._syntax_fault(error, fault):
                return syntax
            case NameError() | AttributeError() if not is_in_their_code and error.name:
                return Fault(FaultKind.MISSING, error.name)
        summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
        detail = "".join(summary.format_exception_only()).strip()[:_MAX_DETAIL]
        if self._refusal and (isinstance(error, PermissionError) or "start new thread" in detail):
            return replace(fault, kind=self._refusal, detail=detail)
        if not is_in_their_code and isinstance(error, TypeError | ValueError):
            return Fault(FaultKind.SIGNATURE, detail)
        return replace(fault, detail=detail)

    def _syntax_fault(self, error: SyntaxError, placed: Fault) -> Fault | None:
        """None for text that their code compiled for itself, as eval does."""
        detail, file = f"{type(error).__name__}: {error.msg}", str(error.filename)
        if not (placed.line or placed.imported):
            return Fault(FaultKind.SYNTAX, detail, error.lineno)
        if error.lineno and file.startswith(self._folder) and file != self._path:
            imported = self._imported_line(file, error.lineno)
            return Fault(FaultKind.SYNTAX, detail, placed.line, imported)
        return None

    def _is_imported_from_folder(self, frame: FrameType) -> bool:
        """Lying below the folder is not enough: so may a virtual environment."""
        module = str(frame.f_globals.get("__name__"))
        stem = os.path.join(self._folder, *module.split("."))
        files = (f"{stem}.py", os.path.join(stem, "__init__.py"))
        return module not in self._libraries and frame.f_code.co_filename in files

    def _imported_line(self, file: str, line: int) -> ImportedLine:
        text = linecache.getline(file, line).strip()[:_MAX_DETAIL]
        return ImportedLine(file.removeprefix(self._folder), line, text)


def _line_before(frame: FrameType) -> int | None:
    """The jump that closes a loop can belong to no line. Use the last instruction that does."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else None
