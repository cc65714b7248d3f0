"""`clasifica export` and `clasifica import`. Each exits with 1 if part of the work is missing."""

import contextlib
import getpass
import sys

from classroom.learner.exporting import export_work
from classroom.learner.importing import import_work
from classroom.learner.learner import Learner
from classroom.learner.transfer import MAX_BYTES, TransferError, read_export
from classroom.workshop.accounts import Account
from coursekit.i18n import _
from coursekit.text import reason
from tui.cli.commands import UsageError


def export(learner: Learner, name: str | None) -> int:
    if name:
        learner.choose_name(name)
    login = ""
    with contextlib.suppress(KeyError, OSError, ImportError):  # A user may have no name.
        login = getpass.getuser()
    account = Account(learner.home)  # An instructor can export from a learner's folder.
    signature = account.name if account.exists else learner.name
    work, remarks = export_work(learner.home, signature, login)
    sys.stdout.write(work.as_json())
    _warn(work.missing + remarks)
    return 1 if work.missing else 0


def import_file(learner: Learner, file: str) -> int:
    try:
        with open(file, "rb") as stream:
            merge = import_work(learner, read_export(stream.read(MAX_BYTES + 1)), learner.name)
    except (OSError, TransferError) as error:
        problem = _("cannot import {path}: {cause}")
        raise UsageError(problem.format(path=file, cause=reason(error))) from error
    print(*merge.lines(), sep="\n")
    _warn(merge.problems)
    return 1 if merge.problems else 0


def _warn(sentences: list[str]) -> None:
    for sentence in sentences:
        print("clasifica:", sentence, file=sys.stderr)
