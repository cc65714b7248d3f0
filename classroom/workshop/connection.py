"""One SSH connection. All that asyncssh is not told to allow here, it refuses."""

import socket

import asyncssh
from asyncssh.auth import KbdIntChallenge, KbdIntResponse

from classroom.workshop import limits
from classroom.workshop.accounts import Account
from classroom.workshop.login import Login, Prompt
from classroom.workshop.room import RoomError
from classroom.workshop.seats import Seats
from classroom.workshop.session import Session
from coursekit.i18n import _
from coursekit.text import reason


class Connection(asyncssh.SSHServer):
    def __init__(self, login: Login, seats: Seats) -> None:
        self._login, self._seats = login, seats
        self._question: Prompt | None = None
        self._account: Account | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        # A client that sends but has stopped reading would never miss a keepalive.
        conn.get_extra_info("socket").setsockopt(
            socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(limits.STALL_SECONDS * 1000)
        )

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        try:
            address = self._connection.get_extra_info("peername")[0]
            return self._ask(self._login.first_question(username, address))
        except RoomError as error:
            self._say(str(error))
            # Only a disconnection keeps ssh from asking for a password that nothing would accept.
            raise asyncssh.PermissionDenied(_("Join with another name.")) from error

    async def validate_kbdint_response(
        self, username: str, responses: KbdIntResponse
    ) -> KbdIntChallenge:
        question, self._question = self._question, None
        if question is None or len(responses) != 1:
            return False
        try:
            outcome = await question.answer(responses[0])
        except RoomError as error:
            self._say(str(error))
            return False
        except OSError as error:
            problem = _("Your password cannot be saved: {cause}. Tell the instructor.")
            self._say(problem.format(cause=reason(error)))
            return False
        if isinstance(outcome, Prompt):
            return self._ask(outcome)
        self._account = outcome
        return True

    def session_requested(self) -> Session | bool:
        return self._account is not None and Session(self._seats, self._account)

    def _ask(self, question: Prompt) -> KbdIntChallenge:
        self._question = question
        if question.instruction:
            self._say(question.instruction)
        return "", "", "", [(question.prompt, question.echoes)]

    def _say(self, line: str) -> None:
        """As a banner: in a challenge's own instruction, OpenSSH shows é as two octal codes."""
        self._connection.send_auth_banner(line + "\n")
