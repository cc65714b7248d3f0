"""OpenSSH's client in a pseudo-terminal, watched cheaply enough to run a hundred at once."""

import asyncio
import contextlib
import os
import time

import pexpect

from tests.support.room import CODE, PASSWORD, ServedRoom

_PATIENCE_SECONDS = 60


class Client:
    """It looks for words in the raw output: emulating each screen would take both cores."""

    def __init__(self, room: ServedRoom, name: str) -> None:
        self.answer_path = room.home(name) / "answers" / "gaussian_nb.py"
        self._child = pexpect.spawn(
            "ssh",
            [*room.ssh_options(), f"{name}@127.0.0.1"],
            env=os.environ | {"TERM": "xterm-256color"},
        )
        self._child.ptyproc.delayafterclose = self._child.ptyproc.delayafterterminate = 0.01
        self._output, self._arrived = bytearray(), asyncio.Event()
        asyncio.get_running_loop().add_reader(self._child.child_fd, self._read)

    async def join(self) -> None:
        await self.press("", "Room code:")
        await self.press(CODE + "\r", "password:")
        await self.press(PASSWORD + "\r", "Repeat the password:")
        await self.press(PASSWORD + "\r", "English")

    async def open(self, item_id: str, word: str) -> None:
        await self.press("\x10", "Glossary")
        await self.press(item_id + "\r", word)

    async def press(self, keys: str, word: str = "") -> float:
        """Seconds until the word is written."""
        if keys:
            self._output.clear()
        start = time.perf_counter()
        os.write(self._child.child_fd, keys.encode())
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while word.encode() not in self._output:
                self._arrived.clear()
                await self._arrived.wait()
        return time.perf_counter() - start

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._child.child_fd)
        with contextlib.suppress(pexpect.ExceptionPexpect):
            self._child.close(force=True)

    def _read(self) -> None:
        self._output += os.read(self._child.child_fd, 1 << 16)
        self._arrived.set()
