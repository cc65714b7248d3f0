"""Who has a seat: one for each name, and no more than the room allows."""

import asyncio
import contextlib
import os
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine
from pathlib import Path
from typing import Any

from classroom.workshop.accounts import Account
from classroom.workshop.app_process import AppProcess, AppRequest
from classroom.workshop.room import RoomError
from coursekit.i18n import _, ngettext
from coursekit.sandbox.forks import ForkServer


class Seats:
    def __init__(self, warm: ForkServer, most_seats: int, tell: Callable[[str], object]) -> None:
        """`tell` takes a line for the instructor."""
        self._warm, self._most_seats, self._tell = warm, most_seats, tell
        self._dismissals: dict[Path, asyncio.Future[str]] = {}
        self._turns: defaultdict[Path, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._sessions: set[asyncio.Task[None]] = set()

    def keep(self, session: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(session)
        self._sessions.add(task)
        task.add_done_callback(self._sessions.discard)

    @contextlib.asynccontextmanager
    async def seat(
        self, account: Account, request: AppRequest, size: tuple[int, int]
    ) -> AsyncIterator[tuple[AppProcess, asyncio.Future[str]]]:
        """The seat's process, and a future that says why it has to be given up."""
        home = account.home
        if home in self._dismissals:
            self._dismiss(home, _("You have joined from another terminal, so this one has closed."))
        elif len(self._dismissals) >= self._most_seats:
            problem = ngettext(
                "The only seat is taken. Tell the instructor.",
                "All {count} seats are taken. Tell the instructor.",
                self._most_seats,
            )
            raise RoomError(problem.format(count=self._most_seats))
        dismissed = self._dismissals[home] = asyncio.get_running_loop().create_future()
        try:
            async with self._turns[home]:  # The old seat saves before the new one reads.
                if dismissed.done():
                    raise RoomError(dismissed.result())
                process = AppProcess(self._warm, request, size)
                self._report(_("{name} joined. Here: {count}."), account)
                try:
                    yield process, dismissed
                finally:
                    os.close(process.terminal)
        finally:
            if self._dismissals.get(home) is dismissed:
                del self._dismissals[home]
                self._report(_("{name} left. Here: {count}."), account)

    async def close(self, seconds: float) -> None:
        for home in self._dismissals:
            self._dismiss(home, _("The instructor has closed the room."))
        if self._sessions:
            await asyncio.wait(self._sessions, timeout=seconds)

    def _dismiss(self, home: Path, why: str) -> None:
        if not self._dismissals[home].done():
            self._dismissals[home].set_result(why)

    def _report(self, line: str, account: Account) -> None:
        self._tell(line.format(name=account.name, count=len(self._dismissals)))
