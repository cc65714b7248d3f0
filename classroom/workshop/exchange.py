"""A room's two commands: `export` takes a learner's work home, and `import` brings it back."""

import asyncio
import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, ClassVar

from classroom.learner.exporting import export_work
from classroom.learner.home import record_path
from classroom.learner.transfer import MAX_BYTES, TransferError
from classroom.workshop import limits
from classroom.workshop.accounts import Account
from coursekit.i18n import _, language
from coursekit.sandbox.helper import bare_environment
from coursekit.text import reason

_JOB_MODULE = "classroom.workshop.exchange_job"
_SMALL_BYTES = 1 << 20
_one_job_at_a_time = asyncio.Lock()


@dataclass(frozen=True)
class Reply:
    output: str = ""
    last_words: str = ""
    exit_code: int = 0


def refusal(error: Exception) -> Reply:
    return Reply("", _("Cannot import: {cause}").format(cause=reason(error)), 2)


async def download(account: Account) -> Reply:
    """A whole class exports at once, so only a large folder waits for a process of its own."""
    if sum(await asyncio.to_thread(file_sizes, account.home)) <= _SMALL_BYTES:
        return await asyncio.to_thread(export_from, account)
    async with _one_job_at_a_time:
        return await asyncio.to_thread(_run_job, "export", account)


def file_sizes(home: Path) -> list[int]:
    sizes = []
    for path in home.rglob("[!.]*"):
        with suppress(OSError):  # An open seat may have just removed it.
            if path.is_file():
                sizes.append(path.stat().st_size)
    return sizes


def export_from(account: Account) -> Reply:
    export, remarks = export_work(account.home, account.name)
    if not (export.files or export.missing or record_path(account.home).exists()):
        doubt = _("{name} has no work here. Is that the name that you joined with?")
        remarks.append(doubt.format(name=account.name))
    return Reply(export.as_json(), "\n".join(export.missing + remarks), 1 if export.missing else 0)


class Upload:
    """What a client sends to `import`. It waits on the disk, so a roomful costs no memory."""

    _senders: ClassVar[set[Path]] = set()

    def __init__(self, account: Account) -> None:
        self._account = account
        self._early = bytearray()  # What comes before `run` has had its first turn.
        self._file: IO[bytes] | None = None
        self._error: OSError | None = None
        self._arrived = asyncio.Event()
        self._is_complete = False

    def add(self, data: bytes) -> None:
        if self._is_complete:
            return
        if self._file is None:
            self._early += data
            return
        try:
            self._file.write(data)
            self._is_complete = self._file.tell() > MAX_BYTES  # Enough to be refused.
        except OSError as error:
            self.end(error)
        self._arrived.set()

    def end(self, error: OSError | None = None) -> None:
        if not self._is_complete:
            self._is_complete, self._error = True, error
            self._arrived.set()

    async def run(self) -> Reply:
        home = self._account.home
        try:
            if home in self._senders:
                raise TransferError(_("another import of yours is still under way."))
            with ExitStack() as cleanup:
                self._senders.add(home)
                cleanup.callback(self._senders.remove, home)
                self._file = cleanup.enter_context(tempfile.TemporaryFile(dir=home))
                self._file.write(self._early)
                await self._receive()
                self._file.seek(0)
                async with _one_job_at_a_time:
                    return await asyncio.to_thread(_run_job, "import", self._account, self._file)
        except (TransferError, OSError) as error:
            return refusal(error)
        finally:
            self.end()

    async def _receive(self) -> None:
        while not self._is_complete:
            self._arrived.clear()
            try:
                await asyncio.wait_for(self._arrived.wait(), limits.STALL_SECONDS)
            except TimeoutError as error:
                problem = _("no whole file arrived. End the command with: import < work.json")
                raise TransferError(problem) from error
        if self._error:
            raise self._error


def _run_job(command: str, account: Account, file: IO[bytes] | None = None) -> Reply:
    """Raises OSError."""
    room = account.home.parents[1]
    job = subprocess.run(
        [sys.executable, "-P", "-m", _JOB_MODULE, command, room, account.home, language()],
        cwd="/",
        env=bare_environment(),
        stdin=file or subprocess.DEVNULL,
        capture_output=True,
        start_new_session=True,  # The ctrl+c that closes the room lets it finish.
    )
    if job.returncode:
        raise OSError(_("It stopped before the end. Nothing is lost, so try it again."))
    ending, _newline, output = job.stdout.partition(b"\n")
    return Reply(output.decode(), *json.loads(ending))
