"""Evaluates the learner's lines in the sandbox, and keeps what they have made.

A line that meets a limit ends the process. The next line gets a new one, in which the earlier
lines are run again.
"""

from dataclasses import dataclass, replace

from coursekit.sandbox.client import RunningJob
from coursekit.sandbox.job import Result
from coursekit.tutor.debugger import routines
from coursekit.tutor.debugger.debugger import Debugger
from coursekit.tutor.debugger.evaluator import Line

LONGEST_LINE = 1000


@dataclass(eq=False)
class Entry:
    text: str
    result: Result | None = None
    """None until it has ended."""
    was_undone: bool = False
    """It was stopped, and what it had changed is forgotten."""
    was_interrupted: bool = False


class Prompt:
    """`evaluate` blocks, and is for one thread at a time. `close` releases it from any other."""

    def __init__(self, debugger: Debugger) -> None:
        """Its steps must have been recorded before the first line."""
        self.debugger = debugger
        self.entries: list[Entry] = []
        self._running: RunningJob | None = None
        self._lines: list[Line] = []
        self._is_interrupted = False

    def prepare(self, position: int | None) -> None:
        """Run as far as this step now, so that a line need not wait for that."""
        step = self.debugger.step_number(position)
        if not (self._is_listening and self._lines and self._lines[-1].step == step):
            self.evaluate(Entry(""), position)

    def evaluate(self, entry: Entry, position: int | None) -> None:
        self._is_interrupted = False
        running = self._running if self._running and self._is_listening else self._restart()
        result = running.ask(line := Line(entry.text, self.debugger.step_number(position)))
        if running.is_listening:
            self._lines.append(line)
        else:
            entry.was_undone, entry.was_interrupted = True, self._is_interrupted
        entry.result = result

    def close(self) -> None:
        """Stop the present line, and free the process. The state is kept."""
        self._is_interrupted = True
        if running := self._running:
            running.cancel()
            if running.is_listening:
                running.close()

    @property
    def _is_listening(self) -> bool:
        return self._running is not None and self._running.is_listening

    def _restart(self) -> RunningJob:
        job = replace(self.debugger.job, session=routines.evaluate)
        while True:
            self._running = running = self.debugger.attempt.sandbox.start(job)
            if self._is_interrupted:
                running.cancel()
            running.wait()
            if not running.is_listening or self._replay(running) or self._is_interrupted:
                return running

    def _replay(self, running: RunningJob) -> bool:
        """A line that only just kept within a limit may not do so twice. It is then dropped."""
        for position, line in enumerate(self._lines):
            running.ask(line)
            if not running.is_listening:
                if not self._is_interrupted:
                    del self._lines[position]
                return False
        return True
