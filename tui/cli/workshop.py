"""The instructor's commands. Each imports only what it needs."""

import argparse
import asyncio
import contextlib
import os
import shlex
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from classroom.courses.library import Library
from classroom.courses.served import copy_in, serve_course, served_course
from classroom.learner.learner import Learner
from classroom.workshop.accounts import Account, reset_password
from classroom.workshop.join_details import JoinDetails, is_loopback
from classroom.workshop.language import remember_language, room_language
from classroom.workshop.notices import withdraw_invitation
from classroom.workshop.room import Room, RoomError
from classroom.workshop.votes import close_vote
from coursekit.course.manifest import current_course, use_course, uses_own_course
from coursekit.i18n import _, language, set_language
from coursekit.sandbox.client import Sandbox
from coursekit.text import printable
from tui.cli.commands import UsageError, require_terminal
from tui.cli.courses import choose_room_course
from tui.cli.doctor import confinement_problem, doctor
from tui.terminal import garbage

_APP_MODULE = "tui.cli.app_server"
HELPER_MODULE = "tui.cli.sandbox_helper"


def run(
    options: argparse.Namespace, learner: Learner, sandbox: Sandbox, asked_language: str | None
) -> int:
    library, named = Library(learner.home), getattr(options, "course", None)
    try:
        if options.command == "doctor":
            return doctor(learner.home, sandbox, options.seats)
        # A Mac can still read a copy of a room's folder.
        if sys.platform == "win32" or (sys.platform != "linux" and options.command == "serve"):
            problem = _("a room can be served only from Linux. Learners join from any system.")
            raise UsageError(problem)
        if options.command in ("serve", "board") and not asked_language:
            # The board is the instructor's own app, so a language chosen there holds.
            chosen = learner.language if options.command == "board" else None
            remembered = room_language(Room(Path(options.room).expanduser()))
            set_language(chosen or remembered or language())
        if options.command == "serve":
            return _serve(options, library, named)
        room = Room.open(Path(options.room))
        if options.command == "reset":
            print(reset_password(_account(room, options.name)))
            return 0
        if options.command == "rename":
            return _rename(room, _account(room, options.name), options.new)
        choose_room_course(library, room.folder, named)
        if options.command == "merge":
            return _merge(room, _account(room, options.name), _account(room, options.into))
        if options.command == "board":
            return _board(room, learner, sandbox)
        return _report(room, detail=options.detail)
    except RoomError as error:
        raise UsageError(str(error)) from error


def _serve(options: argparse.Namespace, library: Library, named: str | None) -> int:
    if problem := confinement_problem():
        raise UsageError(_("no room is served.") + " " + problem)
    from classroom.workshop.server import Server

    garbage.collect_steadily()
    folder = Path(options.room).expanduser().resolve()
    choose_room_course(library, folder, named)
    _check_place_of_course(folder)
    room = Room.claim(folder, options.code)
    remember_language(room, language())
    serve_course(room.folder, current_course())
    use_course(served_course(room.folder))
    if uses_own_course():
        library.add(copy_in(room.folder), current_course())
    announce = partial(_announce, options.room)
    # A stray ctrl+s stops this terminal's output. That must hold up only the thread that prints.
    with ThreadPoolExecutor(max_workers=1) as printer:
        server = Server(room, _APP_MODULE, HELPER_MODULE, lambda line: printer.submit(_tell, line))
        asyncio.run(server.run(options.listen, options.port, options.seats, announce))
    with contextlib.suppress(OSError):  # They lapse by themselves too.
        withdraw_invitation(room)
        close_vote(room)
    return 0


def _check_place_of_course(room_folder: Path) -> None:
    root = current_course().root
    if root == room_folder:
        raise UsageError(_("the room needs a folder of its own, apart from the course's."))
    if uses_own_course() and not root.is_relative_to(room_folder):
        require_hidden(root)


def require_hidden(path: Path) -> None:
    from coursekit.sandbox.confinement import is_among_libraries

    if is_among_libraries(path):
        problem = _("learners' code could read {path}, which is among Python's libraries. Move it.")
        raise UsageError(problem.format(path=path))


def _tell(line: str) -> None:
    with contextlib.suppress(OSError):  # The room goes on, whatever becomes of this terminal.
        print(time.strftime("%H:%M:%S"), printable(line), flush=True)


def _announce(folder: str, details: JoinDetails) -> None:
    lines = details.lines((_("Board"), f"clasifica board {shlex.quote(folder)}"))
    if uses_own_course():
        lines += ["", _("The course is “{title}”.").format(title=current_course().title)]
    if all(map(is_loopback, details.hosts)):
        lines += ["", _("Only this machine can join. For others: --listen 0.0.0.0, on a network.")]
    if os.geteuid() == 0:
        lines += ["", _("Serving as root. Seats get none of its privileges, but a user is safer.")]
    print(
        printable("\n".join([_("The room is open. ctrl+c closes it."), "", *lines, ""])), flush=True
    )


def _board(room: Room, instructor: Learner, sandbox: Sandbox) -> int:
    require_terminal()
    from tui.app.board_app import BoardApp
    from tui.app.run import run_in_terminal

    return run_in_terminal(BoardApp(room, instructor, sandbox))


def _report(room: Room, *, detail: bool) -> int:
    from classroom.workshop.quiz import Quiz
    from classroom.workshop.report import report
    from classroom.workshop.work import Work

    everyone = [Work(home) for home in room.homes()]
    sys.stdout.buffer.write(report(everyone, Quiz.all_of(room), detail=detail))
    sys.stdout.flush()
    if troubles := [work.trouble for work in everyone if work.trouble]:
        raise RoomError(" ".join([_("the report is incomplete."), *troubles]))
    return 0


def _account(room: Room, name: str) -> Account:
    account = Account(room.home_of(name))
    if not account.exists:
        raise RoomError(_("nobody called {name} has joined this room.").format(name=name))
    return account


def _rename(room: Room, account: Account, name: str) -> int:
    from classroom.workshop.renaming import rename

    old = account.name
    rename(room, account, name)
    print(printable(_("{old} is now {new}, with the same password.").format(old=old, new=name)))
    return 0


def _merge(room: Room, account: Account, into: Account) -> int:
    from classroom.workshop.renaming import merge

    name = account.name
    merged, kept = merge(room, account, into)
    done = _("The work of {name} is now with {into}. The old folder is kept as {path}")
    print(
        printable("\n".join([*merged.lines(), done.format(name=name, into=into.name, path=kept)]))
    )
    return 0
