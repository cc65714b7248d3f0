"""Hosts a room: its warm processes, its host key and its SSH listener."""

import asyncio
import contextlib
import os
import resource
import signal
import socket
from collections.abc import Callable
from functools import partial

import asyncssh

from classroom.learner.files import write_atomically
from classroom.learner.reserve import Reserve
from classroom.workshop import limits
from classroom.workshop.connection import Connection
from classroom.workshop.join_details import JoinDetails, hosts_at
from classroom.workshop.login import Login
from classroom.workshop.room import Room, RoomError
from classroom.workshop.seats import Seats
from classroom.workshop.session import ACCEPTED_VARIABLES
from coursekit.i18n import _, language
from coursekit.sandbox.forks import WarmProcess
from coursekit.sandbox.helper import bare_environment, make_helpers
from coursekit.sandbox.linux import drop_capabilities
from coursekit.text import reason

_WATCH_SECONDS = 0.5


class Server:
    def __init__(
        self, room: Room, app_module: str, helper_module: str, tell: Callable[[str], object]
    ) -> None:
        """`python -m app_module ROOM LANGUAGE HELPER...` must be a warm process of seats."""
        self._room, self._tell = room, tell
        helpers = make_helpers(str(room.folder), helper_module)
        descriptors = [helper.control.fileno() for helper in helpers.values()]
        arguments = [app_module, str(room.folder), language(), *map(str, descriptors)]
        # Each is a fresh interpreter, so none inherits the secrets that this one loads.
        self._apps = WarmProcess(arguments, bare_environment(), descriptors)
        self._warm = [self._apps, *helpers.values()]

    async def run(
        self, address: str, port: int, most_seats: int, on_open: Callable[[JoinDetails], None]
    ) -> None:
        """Serve until a signal comes."""
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        key, seats = self._host_key(), Seats(self._apps, most_seats, self._tell)
        listener = await _listen(address, port, key, partial(Connection, Login(self._room), seats))
        try:
            self._drop_privileges()
            for home in self._room.homes():  # The disk may be full by the time that they join.
                Reserve(home).set_aside()
            await self._warm_up()
            hosts = [host for bound in listener.get_addresses() for host in hosts_at(bound[0])]
            details = JoinDetails(
                hosts, listener.get_port(), self._room.code, key.get_fingerprint()
            )
            details.post(self._room)
            on_open(details)
            while not stop.is_set():
                with contextlib.suppress(OSError):  # Out of processes or memory, for now.
                    self._start_warm_processes()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), _WATCH_SECONDS)
        finally:
            listener.close()
            await seats.close(2 * limits.SECONDS_TO_LEAVE)
            for process in self._warm:
                process.close()

    def _drop_privileges(self) -> None:
        """Once the port is bound, and before starting the processes that would inherit them."""
        drop_capabilities()
        for path in (*self._room.folder.glob("*.json"), *self._room.learners.glob("*")):
            if not os.access(path, os.R_OK):
                problem = _("{folder} belongs to another user. Serve it as that user.")
                raise RoomError(problem.format(folder=self._room.folder))

    def _start_warm_processes(self) -> None:
        for process in self._warm:
            process.ensure_running()

    async def _warm_up(self) -> None:
        """A fork that is sent nothing ends at once, which shows that its parent is ready."""
        self._start_warm_processes()
        for process in self._warm:
            ours, theirs = socket.socketpair()
            with theirs:
                process.admit(theirs)
            reader, writer = await asyncio.open_connection(sock=ours)
            writer.write_eof()
            ready = asyncio.create_task(reader.read())
            while process.is_running and not ready.done():
                await asyncio.wait([ready], timeout=_WATCH_SECONDS)
            writer.close()
            if not process.is_running:
                problem = _("a part of Clasifica could not start. Try installing it again.")
                raise RoomError(problem)

    def _host_key(self) -> asyncssh.SSHKey:
        path = self._room.folder / "host_key"
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            write_atomically(path, key.export_private_key())
        try:
            return asyncssh.read_private_key(path)
        except asyncssh.KeyImportError as error:
            problem = _("{path} is damaged. Delete it to get a new key.")
            raise RoomError(problem.format(path=path)) from error


async def _listen(
    address: str, port: int, key: asyncssh.SSHKey, connection: Callable[[], Connection]
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            address,
            port,
            backlog=limits.JOINING,
            server_factory=connection,
            server_host_keys=[key],
            encoding=None,
            line_editor=False,
            accept_env=list(ACCEPTED_VARIABLES),
            agent_forwarding=False,
            gss_host=None,  # Or it looks this machine's name up, which takes long when offline.
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.MISSED_KEEPALIVES,
            # The default turns people away once ten are at the prompts.
            max_startups=limits.JOINING,
            per_source_max_startups=limits.JOINING_FROM_ONE_ADDRESS,
            max_sessions=2,
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else reason(error)
        problem = _("cannot listen on {address}, port {port}: {cause}. See --listen and --port.")
        raise RoomError(problem.format(address=address, port=port, cause=cause)) from error
