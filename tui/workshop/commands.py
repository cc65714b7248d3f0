"""The instructor's commands. Each imports only what it needs."""

import argparse
import asyncio
import contextlib
import ipaddress
import shlex
import socket
import sys
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from classroom.learner import Learner
from classroom.workshop.accounts import Account
from classroom.workshop.room import Room, RoomError
from exercises.i18n import translator
from exercises.sandbox.client import Sandbox
from exercises.text import printable
from tui.commands import UsageError, require_terminal
from tui.workshop.doctor import confinement_problem, doctor

if TYPE_CHECKING:
    from classroom.workshop.server import Opening

_ = translator(__file__)


def run(options: argparse.Namespace, learner: Learner, sandbox: Sandbox) -> int:
    try:
        if options.command == "doctor":
            return doctor(learner.home, sandbox, options.seats)
        if options.command == "serve":
            return _serve(options)
        room = Room.open(Path(options.room))
        if options.command == "board":
            return _board(room, learner, sandbox)
        if options.command == "reset":
            return _reset(room, options.name)
        return _report(room, detail=options.detail)
    except RoomError as error:
        raise UsageError(str(error)) from error


def _serve(options: argparse.Namespace) -> int:
    if problem := confinement_problem():
        raise UsageError(_("no room is served.") + " " + problem)
    from classroom.workshop.server import Server

    room = Room.claim(Path(options.room), options.code)
    server = Server(room, "tui.workshop.seats", _tell)
    announce = partial(_announce, options.room)
    asyncio.run(server.run(options.listen, options.port, options.seats, announce))
    return 0


def _tell(line: str) -> None:
    with contextlib.suppress(OSError):  # The room goes on, whatever becomes of this terminal.
        print(time.strftime("%H:%M:%S"), printable(line), flush=True)


def _announce(folder: str, opening: "Opening") -> None:
    hosts = [host for address in opening.addresses for host in _hosts_at(address)]
    rows = [
        *((_("Join"), f"ssh -p {opening.port} {_('NAME')}@{host}") for host in hosts),
        (_("Room code"), opening.code),
        (_("Host key"), opening.fingerprint),
        (_("Board"), f"clasifica board {shlex.quote(folder)}"),
    ]
    width = max(len(label) for label, _text in rows) + 1
    lines = [f"  {label + ':':{width}} {text}" for label, text in rows]
    if all(ipaddress.ip_address(host).is_loopback for host in hosts):
        lines += ["", _("Only this machine can join. For others: --listen 0.0.0.0, on a network.")]
    print(
        printable("\n".join([_("The room is open. ctrl+c closes it."), "", *lines, ""])), flush=True
    )


def _hosts_at(address: str) -> list[str]:
    """What to type after the @. For "every address", those that other machines can reach."""
    listening = ipaddress.ip_address(address)
    if not listening.is_unspecified:
        return [address]
    family = socket.AF_INET if listening.version == 4 else socket.AF_INET6
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    own = [
        found.address
        for name, addresses in psutil.net_if_addrs().items()
        for found in addresses
        if name in up and found.family == family
    ]
    return [host for host in own if not ipaddress.ip_address(host).is_loopback] or own


def _board(room: Room, instructor: Learner, sandbox: Sandbox) -> int:
    require_terminal()
    from tui.terminal import run_in_terminal
    from tui.workshop.board_app import BoardApp

    return run_in_terminal(BoardApp(room, instructor, sandbox))


def _report(room: Room, *, detail: bool) -> int:
    from classroom.workshop.report import report

    sys.stdout.buffer.write(report(room, detail=detail))
    return 0


def _reset(room: Room, name: str) -> int:
    account = Account(room.home_of(name))
    if not account.exists:
        raise RoomError(_("nobody called {name} has joined this room.").format(name=name))
    print(reset_password(account))
    return 0


def reset_password(account: Account) -> str:
    notice = _("{name} can join once with the password {password} and then chooses a new one.")
    return notice.format(name=printable(account.name), password=account.reset_password())
