"""The instructor gives a learner another name, or joins two names into one."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from classroom.learner.exporting import gather_work
from classroom.learner.importing import Merge, import_work
from classroom.learner.learner import Learner
from classroom.workshop.accounts import Account
from classroom.workshop.participant import lock_path, lower_hand
from classroom.workshop.quiz import merge_papers
from classroom.workshop.room import Room, RoomError, hold
from coursekit.i18n import _


def rename(room: Room, account: Account, name: str) -> None:
    """Their password and their work stay as they are."""
    home = room.home_of(name)
    if home != account.home and home.exists():
        problem = _("{name} is taken. If both are one person, use: clasifica merge")
        raise RoomError(problem.format(name=Account(home).name))
    with _away(account):
        account.set_name(name)  # First, so that after a kill the same command finishes the job.
        account.home.rename(home)
        lower_hand(room, home)  # Whether it was lowered is kept under the old name.


def merge(room: Room, account: Account, into: Account) -> tuple[Merge, Path]:
    """Adds the work as an import does, and sets the whole folder aside. Returns where."""
    if account.home == into.home:
        raise RoomError(_("both names are already {name}.").format(name=into.name))
    with _away(account), _away(into):
        with closing(Learner(into.home)) as learner:
            merged = import_work(learner, gather_work(account.home)[0], into.name)
        if merged.problems:
            raise RoomError(" ".join([_("both names are still there."), *merged.problems]))
        merge_papers(room, account.home, into.home)
        kept = room.folder / "merged" / f"{time.strftime('%Y%m%d-%H%M%S')}" / account.home.name
        kept.parent.mkdir(parents=True, exist_ok=True)
        account.home.rename(kept)
    return merged, kept


@contextmanager
def _away(account: Account) -> Iterator[None]:
    """An open seat would go on saving into the old folder."""
    try:
        lock = hold(lock_path(account.home), wait=False)
    except (PermissionError, BlockingIOError) as error:
        problem = _("{name} is in the room now. Ask them to leave for a moment.")
        raise RoomError(problem.format(name=account.name)) from error
    try:
        yield
    finally:
        os.close(lock)
