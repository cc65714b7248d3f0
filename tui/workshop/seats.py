"""The warm process from which seats are forked: `seats ROOM LANGUAGE HELPER...`.

Whatever it loads and works out here is shared by every seat, in time and in memory.
"""

import socket
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from classroom.learner import Learner
from classroom.workshop.room import Room
from classroom.workshop.seat import Seat
from classroom.workshop.seat_process import SeatRequest, take_seat
from exercises.i18n import set_language
from exercises.sandbox.client import Sandbox
from exercises.sandbox.forks import Entrance, serve_forks
from exercises.sandbox.helper import LIBRARIES
from tui import ascii
from tui.launch import tune


def _prepare(folder: str, language: str, *descriptors: str) -> Callable[[socket.socket], None]:
    tune()
    from tui.terminal import run_in_terminal
    from tui.workshop.rehearsal import rehearse
    from tui.workshop.seat_app import SeatApp

    room = Room(Path(folder))
    entrances = (Entrance(socket.socket(fileno=int(number))) for number in descriptors)
    helpers = dict(zip(LIBRARIES, entrances, strict=True))
    rehearse()

    def run_app(request: SeatRequest) -> int:
        ascii.adapt_output(ascii.locale_lacks_utf8())
        with closing(Learner(Path(request.home))) as learner:
            set_language(learner.language or language)
            seat = Seat(room, learner, request.export_command)
            return run_in_terminal(SeatApp(seat, Sandbox(helpers)))

    return partial(take_seat, run_app=run_app)


if __name__ == "__main__":
    serve_forks(partial(_prepare, *sys.argv[1:]))
