"""Work leaves a room and comes back, through OpenSSH's own client."""

import asyncio
import json
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from classroom.learner.exporting import export_work
from classroom.learner.importing import import_work
from classroom.learner.learner import Learner
from classroom.learner.merging import blank_tables
from classroom.learner.transfer import MAX_BYTES, Export, TransferError, read_export
from classroom.learner.versions import versions_of
from classroom.workshop import limits
from classroom.workshop.accounts import Account
from classroom.workshop.exchange_job import require_room_for
from tests.support.disk import small_disk
from tests.support.room import PASSWORD, ServedRoom
from tests.support.terminal import wait_until


@pytest.fixture
def enrolled(room, name):
    Account(room.home(name)).create(name, PASSWORD)
    answer = room.home(name) / "answers" / "sigmoid.py"
    answer.parent.mkdir()
    answer.write_text("last_week = 'wrong'\n")
    return answer


def test_work_goes_home_and_comes_back(room, name, enrolled, ssh, learner):
    taken = ssh(room, name, "export")
    assert (taken.returncode, json.loads(taken.stdout)["learner"]) == (0, name)
    import_work(learner, read_export(taken.stdout))
    learner.answer_file("sigmoid").write_text("at_home = 'right'\n")
    learner.record.add_attempt("sigmoid", "passed", [])
    (learner.home / "answers" / "data.csv").write_text("1,2\n" * 500_000)
    work = export_work(learner.home, learner.name)[0].as_json()
    back = ssh(room, name, "import", work.encode("utf-16"))
    assert back.returncode == 0, back.stderr
    assert b"sigmoid.py: the imported text is later" in back.stdout
    assert enrolled.read_text() == "at_home = 'right'\n"
    assert [v.path.read_text() for v in versions_of(enrolled)] == ["last_week = 'wrong'\n"]
    again = read_export(ssh(room, name, "export").stdout)
    assert (len(again.files["answers/data.csv"]), len(again.tables["attempts"])) == (2_000_000, 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda blank: b"", b"is empty"),
        (lambda blank: blank[:-40], b"breaks at line"),
        (lambda blank: blank.replace(b"answers/x", b"../other/x"), b"not a place for an answer"),
        (lambda blank: blank.replace(b"answers/x.py", b"account.json"), b"not a place"),
        (lambda blank: b" " * (MAX_BYTES + (4 << 20)), b"at most 64 MB"),
    ],
)
def test_a_bad_import_is_refused_as_at_home(room, name, enrolled, ssh, make, cause):
    blank = Export({"answers/x.py": b"x"}, blank_tables()).as_json().encode()
    before = sorted(room.home(name).rglob("*"))
    result = ssh(room, name, "import", make(blank))
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert sorted(room.home(name).rglob("*")) == before


def test_the_server_leaves_large_work_to_another_process(room, name, enrolled, ssh):
    def peak_bytes():
        status = Path(f"/proc/{room.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) << 10

    work = Export({"answers/data.csv": b"1" * (40 << 20)}, blank_tables()).as_json().encode()
    ssh(room, name, "export")  # Checking a password takes memory too.
    before = peak_bytes()
    assert ssh(room, name, "import", work).returncode == 0
    assert peak_bytes() - before < len(work)


async def test_one_learner_sends_one_import_at_a_time(connect, name):
    async with connect(name) as connection:
        first = await connection.create_process("import")
        second = await connection.run("import")
        assert "still under way" in second.stderr
        first.stdin.write_eof()
        assert "is empty" in (await asyncio.wait_for(first.wait(), 20)).stderr


def test_imports_cannot_pile_up_past_a_learners_share(enrolled, name, room, monkeypatch):
    monkeypatch.setattr(limits, "LEARNER_BYTES", 1000)
    same = Export({"answers/sigmoid.py": enrolled.read_bytes()}, {})
    require_room_for(same, room.home(name))
    with pytest.raises(TransferError, match="at most"):
        require_room_for(Export({"answers/more.csv": bytes(990)}, {}), room.home(name))


def test_a_damaged_record_leaves_the_answers_in_the_export(room, name, enrolled, ssh):
    (room.home(name) / "progress.db").write_bytes(b"damaged" * 1000)
    result = ssh(room, name, "export")
    assert (result.returncode, b"Progress is missing" in result.stderr) == (1, True)
    assert read_export(result.stdout).files == {"answers/sigmoid.py": enrolled.read_bytes()}


def test_a_connection_that_drops_on_a_full_disk_loses_nothing(tmp_path, ssh):
    with ExitStack() as stack:
        disk = stack.enter_context(small_disk(tmp_path / "disk"))
        home = disk.folder / "room" / "learners" / "ana"
        Account(home).create("ana", PASSWORD)
        with closing(Learner(home)) as ana:
            ana.record.visit("sigmoid")
            answer = ana.answer_file("sigmoid")
        room = stack.enter_context(ServedRoom(disk.folder / "room"))
        disk.fill()
        client = room.join("ana", expect="def sigmoid")
        client.send("return 'typed on a full disk'")
        client.expect("typed on a full disk")
        client.process.kill()
        wait_until(lambda: room.seat_of("ana") is None)
        assert "typed on" not in answer.read_text()
        result = ssh(room, "ana", "export")
        assert (result.returncode, b"typed on a full disk" in result.stdout) == (0, True)
        with client, room.join("ana", expect="typed on a full disk"):
            disk.free()
            wait_until(lambda: "typed on a full disk" in answer.read_text())


def test_an_import_reaches_an_open_seat_and_its_earlier_versions(room, name, enrolled, ssh):
    with closing(Learner(room.home(name))) as learner:
        learner.record.visit("sigmoid")
    work = Export({"answers/sigmoid.py": b"from_home = 1\n"}, blank_tables()).as_json()
    with room.join(name, expect="last_week") as client:
        assert b"both are kept" in ssh(room, name, "import", work.encode()).stdout
        client.send("\x10earlier versions\r")
        client.expect("Conflict in an import")
        client.send("\r")
        wait_until(lambda: enrolled.read_text() == "from_home = 1\n")
