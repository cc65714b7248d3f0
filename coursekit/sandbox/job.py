"""What goes into the sandbox, and what comes back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from coursekit.sandbox.case import Case
from coursekit.sandbox.table import Columns

MEGABYTE = 1 << 20
MAX_SOURCE_BYTES = 256 * 1024
# The child prints this before each case, so that output can be traced to its input.
CASE_MARK = "\0clasifica-case\0"
# The child's last report, so that nobody has to wait for its process to go.
END_REPORT = '"end"\n'

Turn = Callable[[Callable[[], Any]], Any]
"""Does some work, reports its value or its fault, and waits for the client's next message."""


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 5
    wall_seconds: float = 10
    memory_bytes: int = 512 * MEGABYTE
    output_bytes: int = MEGABYTE
    file_bytes: int = 64 * MEGABYTE


class Step(NamedTuple):
    """A function or class of an earlier exercise's solution."""

    name: str
    code: bytes
    """The marshalled module that defines it."""
    needs: tuple["Step", ...] = ()


@dataclass(frozen=True)
class Supplied:
    steps: tuple[Step, ...] = ()
    """What the job's source can call without defining it."""
    to_imports: Mapping[str, tuple[Step, ...]] = field(default_factory=dict, hash=False)
    """The same for the other answers that it may import, by module name."""
    tables: Mapping[str, Columns] = field(default_factory=dict, hash=False)
    """Each is given by a function, `load_NAME()`."""


NOTHING_SUPPLIED = Supplied()


@dataclass(frozen=True)
class Job:
    source: bytes
    path: str
    """Where the source lives. Its folder is the working folder."""
    cases: tuple[Case, ...] | None = None
    """None runs the file as a program, `__main__` block included."""
    limits: Limits = Limits()
    is_quiet: bool = False
    """Nobody is waiting for it, so it comes after all other work."""
    is_follow_up: bool = False
    """It runs the code again, for a verdict that the learner is waiting for."""
    routine: "Callable[[Job], Iterable[Any]] | None" = None
    """Called with this job, in place of running the file and its cases. It must be picklable,
    and what it yields must be JSON. In a room it can import only what the helper has loaded."""
    session: "Callable[[Job, Turn], object] | None" = None
    """As a routine, but it stays to answer `RunningJob.ask`. Each turn has the limits afresh."""
    supplied: Supplied = NOTHING_SUPPLIED

    @property
    def is_program(self) -> bool:
        return self.cases is None and not (self.routine or self.session)

    @property
    def is_applied(self) -> bool:
        """It is about using pandas and scikit-learn, so it may call them."""
        return bool(self.supplied.tables)

    @property
    def is_unasked(self) -> bool:
        """The learner did not ask for it, so it can change nothing but a scratch folder."""
        return self.is_quiet or self.is_follow_up or bool(self.routine or self.session)


class Request(NamedTuple):
    """A job on its way. Only the child unpacks it; the supervisor needs just these facts."""

    pickled_job: bytes
    limits: Limits
    is_quiet: bool
    is_follow_up: bool
    is_unasked: bool
    is_session: bool


class FaultKind(StrEnum):
    SYNTAX = "syntax"
    EXCEPTION = "exception"
    UNWRITTEN = "unwritten"
    MISSING = "missing"
    SIGNATURE = "signature"
    DELEGATED = "delegated"
    INPUT = "input"
    CONFINED = "confined"
    REFUSED = "refused"
    EXIT = "exit"
    MEMORY = "memory"
    CPU = "cpu"
    WALL = "wall"
    FLOOD = "flood"
    VANISHED = "vanished"
    CRASHED = "crashed"
    UNAVAILABLE = "unavailable"


@dataclass(frozen=True)
class ImportedLine:
    """A line of another file of the learner's, which the answer imports."""

    file: str
    """From the answer's folder."""
    line: int
    text: str


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    detail: str = ""
    line: int | None = None
    """The innermost line of the learner's own file."""
    imported: ImportedLine | None = None
    """Where it happened, if `line` only led there."""


@dataclass(frozen=True)
class Result:
    """What one part of a job did: it gave a value or a fault, and perhaps printed."""

    value: Any = None
    fault: Fault | None = None
    output: str = ""
    follows_refusal: bool = False
    """Unasked code had been refused something by then, so an asked run might end otherwise."""
    reached_breakpoint: bool = False


@dataclass(frozen=True)
class Outcome:
    module: Result
    """Running the file from top to bottom. For a routine: the fault that ended it, if any."""
    cases: tuple[Result, ...] = ()
    """Shorter than the job's cases when a fault ended it early. For a routine: what it yielded."""

    @property
    def was_refused(self) -> bool:
        return any(result.follows_refusal for result in (self.module, *self.cases))
