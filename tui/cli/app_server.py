"""The warm process from which seats are forked: `app_server ROOM LANGUAGE HELPER...`.

Whatever it loads and works out here is shared by every seat, in time and in memory.
"""

import socket
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from classroom.courses.served import served_course
from classroom.learner.learner import Learner
from classroom.workshop.app_process import AppRequest, run_in_fork
from classroom.workshop.participant import Participant
from classroom.workshop.room import Room
from coursekit.course.manifest import use_course
from coursekit.i18n import set_language
from coursekit.sandbox.client import Sandbox
from coursekit.sandbox.forks import ForkServer, Serve, serve_forks
from coursekit.sandbox.helper import KINDS
from tui.cli.launch import tune
from tui.render import ascii
from tui.terminal import garbage


def _prepare(folder: str, language: str, *descriptors: str) -> Serve:
    tune()
    from tui.app.participant_app import ParticipantApp
    from tui.app.run import run_in_terminal
    from tui.app.warm_up import warm_up

    room = Room(Path(folder))
    fork_servers = (ForkServer(socket.socket(fileno=int(number))) for number in descriptors)
    helpers = dict(zip(KINDS, fork_servers, strict=True))
    use_course(served_course(room.folder))
    warm_up()

    def run_app(request: AppRequest) -> int:
        ascii.adapt_output(ascii.locale_lacks_utf8())
        with closing(Learner(Path(request.home))) as learner:
            set_language(learner.language or language)
            participant = Participant(room, learner, request.export_command)
            return run_in_terminal(ParticipantApp(participant, Sandbox(helpers)))

    return partial(run_in_fork, run_app=run_app)


if __name__ == "__main__":
    serve_forks(partial(garbage.load_for_forks, partial(_prepare, *sys.argv[1:])))
