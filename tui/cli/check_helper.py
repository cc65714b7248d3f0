"""The sandbox's helper for `clasifica check`, whose first job never needs the tutor."""

import sys
from functools import partial

from coursekit.sandbox import helper
from coursekit.sandbox.forks import serve_forks
from tui.terminal import garbage

if __name__ == "__main__":
    kind = sys.argv[1]
    serve_forks(
        partial(garbage.load_for_forks, partial(helper.prepare, kind, with_routines=False)),
        finish=partial(garbage.load_for_forks, partial(helper.load, kind)),
    )
