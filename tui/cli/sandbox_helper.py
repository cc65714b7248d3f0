"""The sandbox's helper as the app starts it, with the garbage collector tuned for forking."""

import sys
from functools import partial

from coursekit.sandbox import helper
from coursekit.sandbox.forks import serve_forks
from tui.terminal import garbage

if __name__ == "__main__":
    serve_forks(partial(garbage.load_for_forks, partial(helper.prepare, *sys.argv[1:])))
