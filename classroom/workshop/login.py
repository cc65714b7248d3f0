"""The questions between connecting and having a seat."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from classroom.workshop import limits
from classroom.workshop.accounts import Account, comparable_password
from classroom.workshop.room import Room, RoomError, comparable_code
from classroom.workshop.throttle import Throttle
from coursekit.i18n import _

T = TypeVar("T")


@dataclass(frozen=True)
class Prompt:
    """It leads to another question, to the account, or to a RoomError."""

    instruction: str
    prompt: str
    answer: Callable[[str], Awaitable["Prompt | Account"]]
    echoes: bool = False


class Login:
    def __init__(self, room: Room) -> None:
        self._room, self._code = room, comparable_code(room.code)
        # A whole class can share one address, so the pause for the code stays short.
        self._codes, self._passwords = Throttle(longest_pause=1), Throttle(longest_pause=8)
        self._hashing = ThreadPoolExecutor(max_workers=2)

    def first_question(self, name: str, address: str) -> Prompt:
        account = Account(self._room.home_of(name))
        if account.exists:
            greeting = _("Welcome back, {name}. If you are someone else, join with another name.")
            check = partial(self._check_password, account, address)
            return Prompt(greeting.format(name=account.name), _("Password: "), check)
        if name == _("NAME"):
            raise RoomError(_("Type your own name in place of NAME, as in ana.lopez."))
        greeting = _("Welcome to Clasifica, {name}. The instructor can see the work you do here.")
        admit = partial(self._check_code, name, address)
        return Prompt(greeting.format(name=name), _("Room code: "), admit, echoes=True)

    async def _check_code(self, name: str, address: str, typed: str) -> Prompt:
        async def is_right() -> bool:
            return hmac.compare_digest(comparable_code(typed), self._code)

        if not await self._codes.judge(address, is_right):
            raise RoomError(_("That is not the room code."))
        return _choose_password(partial(self._enrol, name))

    async def _enrol(self, name: str, password: str) -> Account:
        account = Account(self._room.home_of(name))
        if len(self._room.homes()) >= limits.NAMES:
            raise RoomError(_("This room already has {count} names.").format(count=limits.NAMES))
        if not await self._slowly(partial(account.create, name, password)):
            raise RoomError(_("Somebody has just taken that name. Join with another."))
        return account

    async def _check_password(self, account: Account, address: str, typed: str) -> Prompt | Account:
        is_right = partial(self._slowly, partial(account.accepts, typed))
        if not await self._passwords.judge((address, account.home), is_right):
            raise RoomError(_("That is not your password. The instructor can reset it."))
        if account.has_temporary_password:
            return _choose_password(partial(self._change_password, account))
        return account

    async def _change_password(self, account: Account, password: str) -> Account:
        await self._slowly(partial(account.set_password, password))
        return account

    async def _slowly(self, hashing: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._hashing, hashing)


def _choose_password(then: Callable[[str], Awaitable[Account]], complaint: str = "") -> Prompt:
    async def answer(typed: str) -> Prompt | Account:
        if len(typed) >= limits.SHORTEST_PASSWORD:
            return Prompt("", _("Repeat the password: "), partial(confirm, typed))
        too_short = _("Use {count} characters or more.").format(count=limits.SHORTEST_PASSWORD)
        return _choose_password(then, too_short)

    async def confirm(first: str, second: str) -> Prompt | Account:
        if comparable_password(first) == comparable_password(second):
            return await then(first)
        return _choose_password(then, _("The two passwords differ. Try again."))

    instruction = _("You will need a password to come back. Nothing shows as you type it.")
    return Prompt(complaint or instruction, _("Choose a password: "), answer)
