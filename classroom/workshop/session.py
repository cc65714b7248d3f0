"""One SSH session: a seat's terminal relayed to the client, or an export or an import."""

import asyncio
import contextlib
import os
import re
from collections.abc import Coroutine
from typing import Any

import asyncssh

from classroom.workshop import limits
from classroom.workshop.accounts import Account
from classroom.workshop.app_process import AppProcess, AppRequest
from classroom.workshop.exchange import Reply, Upload, download
from classroom.workshop.room import RoomError
from classroom.workshop.seats import Seats
from coursekit.i18n import _
from coursekit.text import reason

ACCEPTED_VARIABLES = (
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "COLORTERM",
    "NO_COLOR",
)
_PLAIN_VALUE = re.compile(r"[\w.:@+-]{1,64}", re.ASCII)
_CHUNK = 1 << 16
# What the app would have undone itself: the mouse, paste and key modes, and the second screen.
_RESTORE_TERMINAL = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1004l\x1b[?1006l\x1b[?1015l\x1b[?1016l\x1b[?2004l\x1b[?2026l"
    b"\x1b[?2048l\x1b[<u\x1b[?1049l\x1b[0m\x1b[?7h\x1b[?25h"
)


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, seats: Seats, account: Account) -> None:
        self._seats, self._account = seats, account
        self._loop = asyncio.get_running_loop()
        self._process: AppProcess | None = None
        self._upload: Upload | None = None
        self._typed = bytearray()
        self._stall: asyncio.TimerHandle | None = None
        self._gone: asyncio.Future[None] = self._loop.create_future()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_extra_info("connection")
        host, port = chan.get_extra_info("sockname")[:2]
        ssh = f"ssh -p {port} {self._account.name}@{host}"
        self._export, self._bring_back = f"{ssh} export > work.json", f"{ssh} import < work.json"

    def connection_lost(self, exc: Exception | None) -> None:
        if self._stall:
            self._stall.cancel()
        if self._upload:
            self._upload.end(ConnectionResetError())
        self._gone.set_result(None)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        if command.strip() == "import":
            self._upload = Upload(self._account)
        return True  # A refusal here would come with no explanation.

    def session_started(self) -> None:
        self._seats.keep(self._finish(self._begin()))

    def eof_received(self) -> bool:
        if self._upload:
            self._upload.end()
        return True  # The output is still wanted.

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._upload:
            self._upload.add(data)
        else:
            self._typed += data
            self._pass_keys_on()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._process:
            self._process.resize(width, height)

    def pause_writing(self) -> None:
        self._stall = self._loop.call_later(limits.STALL_SECONDS, self._connection.abort)
        if self._process:
            self._loop.remove_reader(self._process.terminal)

    def resume_writing(self) -> None:
        if self._stall:
            self._stall.cancel()
        if self._process:
            self._loop.add_reader(self._process.terminal, self._pass_output_on)

    async def _begin(self) -> Reply:
        """Do what was asked."""
        command = self._channel.get_command()
        if command is None:
            return Reply(last_words=await self._take_seat())
        if command.strip() == "export":
            return await download(self._account)
        if self._upload:
            return await self._upload.run()
        problem = _("The only commands here are:\n  {export}\n  {bring_back}")
        raise RoomError(problem.format(export=self._export, bring_back=self._bring_back))

    async def _finish(self, work: Coroutine[Any, Any, Reply]) -> None:
        try:
            reply = await work
        except (RoomError, OSError) as error:
            reply = Reply(last_words=reason(error), exit_code=2)
        if not self._channel.is_closing():
            self._channel.write(reply.output.encode())
            if words := reply.last_words:
                self._channel.write_stderr(f"{words}\n".replace("\n", "\r\n").encode())
            self._channel.exit(reply.exit_code)

    async def _take_seat(self) -> str:
        terminal_type = self._channel.get_terminal_type()
        if terminal_type in (None, "dumb"):
            raise RoomError(_("The course needs a terminal. Join with ssh -t."))
        sent = {**self._channel.get_environment_bytes(), b"TERM": str(terminal_type).encode()}
        words = {name.decode(): value.decode("latin-1") for name, value in sent.items()}
        environment = {name: word for name, word in words.items() if _PLAIN_VALUE.fullmatch(word)}
        request = AppRequest(str(self._account.home), environment, self._export)
        seated = self._seats.seat(self._account, request, self._channel.get_terminal_size()[:2])
        async with seated as (process, dismissed):
            self._process = process
            try:
                process.resize(*self._channel.get_terminal_size()[:2])
                self._loop.add_reader(process.terminal, self._pass_output_on)
                self._pass_keys_on()
                endings: list[asyncio.Future[Any]] = [process.ended, dismissed, self._gone]
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
                await process.end()
                while self._pass_output_on():
                    pass
            finally:
                self._loop.remove_reader(process.terminal)
                self._loop.remove_writer(process.terminal)
                self._process = None
        return self._farewell(process, dismissed.result() if dismissed.done() else "")

    def _farewell(self, process: AppProcess, dismissal: str) -> str:
        exit_code = process.ended.result() if process.ended.done() else None
        if exit_code is None and not self._channel.is_closing():
            self._channel.write(_RESTORE_TERMINAL)
        if dismissal:
            return dismissal
        if exit_code != 0:
            raise RoomError(_("Your seat closed unexpectedly. Join again to go on where you were."))
        home = _("To take your work home:\n  {command}\n  clasifica import work.json")
        back = _("To bring it back:\n  clasifica export > work.json\n  {command}")
        return f"{home.format(command=self._export)}\n{back.format(command=self._bring_back)}"

    def _pass_output_on(self) -> bool:
        assert self._process is not None
        try:
            output = os.read(self._process.terminal, _CHUNK)
        except BlockingIOError:
            return False
        except OSError:  # The seat has closed its end.
            output = b""
        if not output:
            self._loop.remove_reader(self._process.terminal)
        elif not self._channel.is_closing():
            self._channel.write(output)
        return bool(output)

    def _pass_keys_on(self) -> None:
        """What the seat cannot take yet waits here, and holds the client back."""
        if self._process:
            with contextlib.suppress(OSError):
                del self._typed[: os.write(self._process.terminal, self._typed)]
            if self._typed:
                self._loop.add_writer(self._process.terminal, self._pass_keys_on)
            else:
                self._loop.remove_writer(self._process.terminal)
        if len(self._typed) > _CHUNK:
            self._channel.pause_reading()
        elif not self._typed:
            self._channel.resume_reading()
