import json
import sqlite3
from pathlib import Path

import pytest

from classroom.learner import transfer
from classroom.learner.learner import Learner
from classroom.learner.merging import read_tables
from classroom.learner.transfer import TransferError, export_work, import_work
from tui.cli import main as cli

ANSWER = "def sigmoid(z):  # señal σ\n    return z\n"


@pytest.fixture
def traveller(tmp_path):
    person = Learner(tmp_path / "elsewhere")
    person.answer_file("odds")
    person.answer_file("sigmoid").write_text(ANSWER)
    person.answer_file("brier").write_bytes("# año\r\n".encode("cp1252"))
    person.choose_language("es")
    person.record.visit("roc", "sweep")
    person.record.add_attempt("sigmoid", "failed", ["exponent-sign"])
    person.record.add_attempt("sigmoid", "failed", ["exponent-sign"])
    person.record.add_attempt("brier", "passed", [])
    person.record.respond("intro", "spam", -1, False, "0,5")
    person.record.meet_challenge("roc-lab", "first")
    yield person
    person.close()


def files_in(home):
    return {path.relative_to(home): path.read_bytes() for path in home.rglob("*.py")}


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16", "utf-16-be"])
def test_work_arrives_whole_however_the_shell_saved_it(traveller, learner, encoding):
    import_work(learner, export_work(traveller.home).replace("\n", "\r\n").encode(encoding))
    learner.answer_file("odds")
    assert files_in(learner.home) == files_in(traveller.home)
    assert read_tables(learner.home) == read_tables(traveller.home)


def test_import_merges_keeps_both_answers_and_can_be_repeated(traveller, learner, tmp_path, capsys):
    learner.choose_language("en")
    learner.answer_file("sigmoid").write_text("mine")
    learner.answer_file("odds").write_text("mine too")
    learner.answer_file("brier")
    learner.record.add_attempt("sigmoid", "passed", [])
    work = tmp_path / "work.json"
    work.write_text(export_work(traveller.home))
    states = []
    for _ in range(2):
        assert cli.main(["import", str(work)]) == 0
        assert "sigmoid.py differs, so both are kept" in capsys.readouterr().out
        learner.record.refresh()
        states.append((files_in(learner.home), read_tables(learner.home)))
    assert states[0] == states[1]
    assert sorted(states[0][0].values()) == [b"# a\xf1o\r\n", ANSWER.encode(), b"mine", b"mine too"]
    assert learner.answer_file("sigmoid").read_text() == "mine"
    assert (learner.done(), learner.language) == ({"sigmoid", "brier"}, "en")
    assert len(states[0][1]["attempts"]) == 4


def test_the_export_command_prints_ascii(learner, capsys):
    learner.answer_file("sigmoid").write_text(ANSWER)
    assert cli.main(["export"]) == 0
    printed = capsys.readouterr().out
    assert (printed.isascii(), json.loads(printed)["files"]) == (
        True,
        {"answers/sigmoid.py": ANSWER},
    )


def test_an_export_of_format_1_opens_whole(learner):
    data = (Path(__file__).parent / "export_format_1.json").read_bytes()
    import_work(learner, data)
    work = json.loads(data)
    assert read_tables(learner.home).items() >= work["record"].items()
    assert learner.answer_file("sigmoid").read_text() == work["files"]["answers/sigmoid.py"]


def spoil(*path, to):
    def spoiled(work):
        part = work
        for key in path[:-1]:
            part = part[key]
        part[path[-1]] = to
        return json.dumps(work).encode()

    return spoiled


@pytest.mark.parametrize(
    ("spoiled", "cause"),
    [
        *(
            (spoil("files", name, to="x"), "not a place for an answer")
            for name in (
                "../out.py",
                "answers/../../out.py",
                "/answers/out.py",
                "progress.db",
                "answers/.lock",
                "answers/\x1b[2J.py",
                "answers/\ud800.py",
                "answers/" + "x" * 300 + ".py",
            )
        ),
        (spoil("files", "answers/z.py", to=7), "damaged"),
        (spoil("record", "attempts", 0, "at", to="yesterday"), "damaged"),
        (spoil("record", "attempts", 0, "mistakes", to="[[]]"), "damaged"),
        (spoil("record", "progress", 0, "hints", to="many"), "damaged"),
        (spoil("record", "progress", 0, "hints", to=1 << 70), "damaged"),
        (spoil("record", "responses", 0, "option", to=None), "damaged"),
        (spoil("record_format", to=-1), "damaged"),
        (spoil("record_format", to=99), "newer Clasifica"),
        (spoil("clasifica_export", to=2), "newer Clasifica"),
        (lambda work: json.dumps(work, indent=1).encode()[:-40], "breaks at line"),
        (lambda work: b"", "is empty"),
        (lambda work: b"\xff\xfe", "is empty"),
        (lambda work: b"[]", "not a Clasifica export"),
        (lambda work: b"[" * 200_000, "not a Clasifica export"),
        (lambda work: b"\x89PNG\xff", "not a Clasifica export"),
        (lambda work: b" " * (transfer.MAX_BYTES + 1), "at most 64 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(
    traveller, learner, spoiled, cause
):
    data = spoiled(json.loads(export_work(traveller.home)))
    with pytest.raises(TransferError, match=cause):
        import_work(learner, data)
    assert not learner.home.exists()


def test_a_record_that_cannot_be_read_is_not_exported_as_empty(traveller, monkeypatch):
    monkeypatch.setattr("classroom.learner.store._BUSY_SECONDS", 0.01)
    blocker = sqlite3.connect(traveller.record.path, isolation_level=None)
    blocker.execute("BEGIN EXCLUSIVE")
    with pytest.raises(TransferError, match="locked"):
        export_work(traveller.home)
    blocker.close()
