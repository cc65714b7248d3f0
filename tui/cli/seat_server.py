"""The warm process from which seats are forked: `seats ROOM LANGUAGE HELPER...`.

Whatever it loads and works out here is shared by every seat, in time and in memory.
"""

import socket
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from classroom.learner.learner import Learner
from classroom.workshop.room import Room
from classroom.workshop.seat import Seat
from classroom.workshop.seat_process import SeatRequest, take_seat
from coursekit.i18n import set_language
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.forks import ForkServer, serve_forks
from coursekit.sandbox.helper import LIBRARIES
from tui.cli.launch import tune
from tui.render import ascii


def _prepare(folder: str, language: str, *descriptors: str) -> Callable[[socket.socket], None]:
    tune()
    from tui.app.run import run_in_terminal
    from tui.app.seat_app import SeatApp
    from tui.app.warm_up import warm_up

    room = Room(Path(folder))
    fork_servers = (ForkServer(socket.socket(fileno=int(number))) for number in descriptors)
    helpers = dict(zip(LIBRARIES, fork_servers, strict=True))
    warm_up()

    def run_app(request: SeatRequest) -> int:
        ascii.adapt_output(ascii.locale_lacks_utf8())
        with closing(Learner(Path(request.home))) as learner:
            set_language(learner.language or language)
            seat = Seat(room, learner, request.export_command)
            return run_in_terminal(SeatApp(seat, Sandbox(helpers)))

    return partial(take_seat, run_app=run_app)


if __name__ == "__main__":
    serve_forks(partial(_prepare, *sys.argv[1:]))
