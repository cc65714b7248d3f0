"""The installed command's entry point."""

import contextlib
import os
import sys

from tui.terminal import garbage


def main() -> int:
    # `PYTHONPATH=$PYTHONPATH:…` often puts the working folder ahead of everything, where
    # someone's own engine.py or numpy.py would shadow ours.
    with contextlib.suppress(OSError):  # The working folder may be gone, or closed to us.
        here = os.stat(os.curdir)
        sys.path.sort(
            key=lambda path: os.path.exists(path) and os.path.samestat(os.stat(path), here)
        )
    tune()
    from coursekit.sandbox.helper import own_helpers

    is_check = sys.argv[1:2] == ["check"]
    helpers = own_helpers(module="tui.cli.check_helper" if is_check else "tui.cli.sandbox_helper")
    if is_check:  # Its numpy loads on another core while our imports do.
        with contextlib.suppress(OSError):
            helpers["numpy"].ensure_running()
    from tui.cli import main as cli

    exit_code = cli.main(helpers=helpers)
    if sys.argv[1:2] in (["check"], ["evaluate"]):
        _leave_at_once(exit_code)
    garbage.skip_collection_at_exit()
    return exit_code


def _leave_at_once(exit_code: int) -> None:
    """Everything is saved and closed, and Python would take milliseconds to unload numpy."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(exit_code)


def tune() -> None:
    """Call before numpy or Textual is imported."""
    # On arrays this small, more threads only cost start-up time and wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A key can wait two frames for its paint. No frame is drawn while nothing changes.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Another thread writes each paint, and would wait up to 5 ms for this one to pause.
    sys.setswitchinterval(0.001)
    garbage.collect_rarely()
