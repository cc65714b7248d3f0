"""One import or export for a room: `exchange_job COMMAND ROOM HOME LANGUAGE`.

In the server's own process, a large one would hold up every seat's keys. This prints a Reply:
a line of JSON with its last words and exit code, and then its output.
"""

import json
import os
import resource
import sys
from contextlib import closing, redirect_stdout, suppress
from pathlib import Path

from classroom.courses.served import served_course
from classroom.learner.home import log_error, record_path
from classroom.learner.importing import import_work
from classroom.learner.learner import Learner
from classroom.learner.schema import NewerRecordError
from classroom.learner.transfer import MAX_BYTES, Export, TransferError, read_export
from classroom.workshop import limits
from classroom.workshop.accounts import Account
from classroom.workshop.exchange import Reply, export_from, file_sizes, refusal
from coursekit.course.manifest import use_course
from coursekit.i18n import _, set_language

_NICENESS = 10


def import_into(account: Account, data: bytes) -> Reply:
    export = read_export(data)
    require_room_for(export, account.home)
    try:
        with closing(Learner(account.home)) as learner:
            learner.reserve.set_aside()
            merge = import_work(learner, export, account.name)
    except NewerRecordError as error:
        problem = _("{path} was saved by a newer Clasifica. Upgrade to open it.")
        raise TransferError(problem.format(path=record_path(account.home).name)) from error
    output = "".join(f"{line}\n" for line in merge.lines())
    return Reply(output, "\n".join(merge.problems), 1 if merge.problems else 0)


def require_room_for(export: Export, home: Path) -> None:
    """One import after another must not fill the instructor's disk."""
    new = [
        len(data)
        for name, data in export.files.items()
        if not ((home / name).is_file() and (home / name).read_bytes() == data)
    ]
    sizes = file_sizes(home) + new
    if sum(sizes) > limits.LEARNER_BYTES or len(sizes) > limits.LEARNER_FILES:
        problem = _("a learner can have at most {size} MB and {count} files in a room.")
        raise TransferError(
            problem.format(size=limits.LEARNER_BYTES >> 20, count=limits.LEARNER_FILES)
        )


def _reply_to(command: str, account: Account) -> Reply:
    if command == "export":
        return export_from(account)
    try:
        return import_into(account, sys.stdin.buffer.read(MAX_BYTES + 1))
    except (TransferError, OSError) as error:
        return refusal(error)


def main(command: str, room: str, home: str, language: str) -> None:
    os.nice(_NICENESS)
    with suppress(ValueError):  # The instructor's own limit is lower.
        resource.setrlimit(resource.RLIMIT_DATA, (limits.SEAT_BYTES, limits.SEAT_BYTES))
    set_language(language)
    try:
        with redirect_stdout(sys.stderr):  # A course's own code may print.
            use_course(served_course(Path(room)))
            reply = _reply_to(command, Account(Path(home)))
    except Exception:
        log_error(Path(home))
        raise
    print(json.dumps([reply.last_words, reply.exit_code]))
    print(reply.output, end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
