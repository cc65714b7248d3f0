"""Commands that run once are killed after one write, then after a later one, and so on."""

import subprocess
import sys
from contextlib import closing

import pytest

from classroom.learner.learner import Learner
from classroom.learner.versions import versions_of
from tests.support.courses import write
from tests.support.tables import as_text, scored
from tui.cli.main import main

if sys.platform != "linux":
    pytest.skip("It forks, and only Linux can hold a room.", allow_module_level=True)

from classroom.workshop.accounts import Account
from classroom.workshop.room import Room
from classroom.workshop.work import Work

PROGRAM = """
import itertools, os, pathlib, shutil, signal, sys
from tui.cli.main import main
from classroom.workshop.room import Room
WRITES = {{"write", "writerows", "mkdir", "rename", "replace", "fsync", "unlink", "commit"}}

def act(name, last):
    def count(frame, event, function):
        if event == "c_return" and function.__name__ in WRITES and next(writes) == last:
            os.kill(os.getpid(), signal.SIGKILL)
    writes = itertools.count()
    os.chdir(shutil.copytree(root / "before", root / name))
    sys.setprofile(count if last >= 0 else None)
    {}

root = pathlib.Path(sys.argv[1])
act("whole", -1)  # Now all is imported, and each fork is quick.
for last in itertools.count(step=int(sys.argv[2])):
    if not os.fork():
        act(f"killed-{{last}}", last)
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != -signal.SIGKILL:
        break
"""


def killed_copies(root, action, step=1):
    """Of the folder `before`, each with the action cut short at another point."""
    command = [sys.executable, "-c", PROGRAM.format(action), root, str(step)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    copies = sorted(root.glob("killed-*"))
    assert len(copies) > 3
    return copies


@pytest.fixture
def two_learners(tmp_path):
    room = Room(write(tmp_path / "before", {"room.json": '{"format": 1, "code": "x"}'}))
    for name, passed in (("ana", "odds"), ("bo", "brier")):
        Account(room.home_of(name)).create(name, "secret")
        with closing(Learner(room.home_of(name))) as learner:
            learner.answer_file("sigmoid").write_text(f"by = '{name}'\n")
            learner.record.add_attempt(passed, "passed", [])
    return tmp_path


def test_a_room_that_was_half_made_can_be_served(tmp_path):
    (tmp_path / "before").mkdir()
    claim = "from classroom.workshop.room import Room, Path; print(Room.claim(Path('room')).code)"
    for copy in killed_copies(tmp_path, "Room.claim(pathlib.Path('room'))"):
        code = subprocess.check_output([sys.executable, "-c", claim], cwd=copy, text=True)
        assert Room.open(copy / "room").code == code.strip()


def test_a_rename_can_be_finished(two_learners):
    for copy in killed_copies(two_learners, "main(['rename', '.', 'bo', 'Roberto'])"):
        room = Room(copy)
        if room.home_of("bo").exists():
            assert main(["rename", str(copy), "bo", "Roberto"]) == 0
        account = Account(room.home_of("roberto"))
        assert (account.name, Work(account.home).done) == ("Roberto", {"brier"})


def test_a_merge_can_be_finished_and_counts_nothing_twice(two_learners):
    for copy in killed_copies(two_learners, "main(['merge', '.', 'bo', 'ana'])", step=4):
        room = Room(copy)
        if room.home_of("bo").exists():
            assert main(["merge", str(copy), "bo", "ana"]) == 0
        (home,) = room.homes()
        assert Work(home).done == {"odds", "brier"}
        answer = home / "answers" / "sigmoid.py"
        texts = [path.read_text() for path in (answer, *(v.path for v in versions_of(answer)))]
        assert sorted(texts) == ["by = 'ana'\n", "by = 'bo'\n"]


def test_a_saved_study_has_no_file_that_is_cut_short(tmp_path):
    write(tmp_path / "before", {"t.csv": as_text(scored())})
    action = "main(['evaluate', 't.csv', '--label', 'y', '--score', 'p', '--save', 'out'])"
    for copy in killed_copies(tmp_path, action):
        for path in copy.glob("out/[!.]*"):
            assert path.read_bytes() == (tmp_path / "whole" / "out" / path.name).read_bytes()
