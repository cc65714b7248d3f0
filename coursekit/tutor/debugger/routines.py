"""The debugger's jobs, as they run in the sandbox."""

from functools import partial

from coursekit.sandbox.job import Job, Turn
from coursekit.tutor.debugger.evaluator import Evaluator
from coursekit.tutor.debugger.recorder import Recorder


def record(job: Job, turn: Turn) -> None:
    """The first turn gives the steps, and the second the fault that ended them.

    A turn can end inside an endless loop, where an exception might be caught.
    """
    recorder: Recorder = Recorder(job, when_out_of_time=lambda: turn(recorder.sent))
    error = recorder.run()
    turn(recorder.sent)
    turn(partial(_raise, error))


def evaluate(job: Job, turn: Turn) -> None:
    Evaluator(job, turn).run()


def _raise(error: BaseException | None) -> None:
    if error:
        raise error
