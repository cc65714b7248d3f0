"""One `import` into a room: `import_job ROOM HOME LANGUAGE < work.json` prints a Reply, as JSON.

It has a process of its own. In the server's, a large file would hold up every seat's keys.
"""

import json
import os
import resource
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

from classroom.courses.served import served_course
from classroom.learner.home import log_error, record_path
from classroom.learner.importing import import_work
from classroom.learner.learner import Learner
from classroom.learner.schema import NewerRecordError
from classroom.learner.transfer import MAX_BYTES, Export, TransferError, read_export
from classroom.workshop import limits
from classroom.workshop.accounts import Account
from classroom.workshop.exchange import Reply, refusal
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
    here = [path.stat().st_size for path in home.rglob("[!.]*") if path.is_file()]
    new = [
        len(data)
        for name, data in export.files.items()
        if not ((home / name).is_file() and (home / name).read_bytes() == data)
    ]
    sizes = here + new
    if sum(sizes) > limits.LEARNER_BYTES or len(sizes) > limits.LEARNER_FILES:
        problem = _("a learner can have at most {size} MB and {count} files in a room.")
        raise TransferError(
            problem.format(size=limits.LEARNER_BYTES >> 20, count=limits.LEARNER_FILES)
        )


def main(room: str, home: str, language: str) -> None:
    os.nice(_NICENESS)
    with suppress(ValueError):  # The instructor's own limit is lower.
        resource.setrlimit(resource.RLIMIT_DATA, (limits.SEAT_BYTES, limits.SEAT_BYTES))
    set_language(language)
    use_course(served_course(Path(room)))
    try:
        reply = import_into(Account(Path(home)), sys.stdin.buffer.read(MAX_BYTES + 1))
    except (TransferError, OSError) as error:
        reply = refusal(error)
    except Exception:
        log_error(Path(home))
        raise
    # A course's own code may have printed something, so the reply is the last line.
    print(f"\n{json.dumps(asdict(reply))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
