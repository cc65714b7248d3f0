import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from classroom.learner import exporting, importing, transfer
from classroom.learner.importing import Outcome
from classroom.learner.learner import Learner
from classroom.learner.merging import read_tables
from classroom.learner.transfer import TransferError
from classroom.learner.versions import versions_of
from tui.cli import main as cli

ANSWER = "def sigmoid(z):  # señal σ\n    return z\n"


def export_work(home):
    return exporting.export_work(home)[0].as_json()


def import_work(learner, data):
    return importing.import_work(learner, transfer.read_export(data))


@pytest.fixture
def traveller(tmp_path):
    person = Learner(tmp_path / "elsewhere")
    person.answer_file("odds")
    person.answer_file("sigmoid").write_bytes(ANSWER.encode())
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
    learner.answer_file("sigmoid").write_bytes(ANSWER.encode())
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
                "answers",
                "answers/kept",
                "answers//x.py",
                "answers/odds_ratio.py/x",
                "answers/tools/.git/config",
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
        (spoil("ancestors", "answers/z.py", to=[1]), "damaged"),
        (spoil("learner", to=7), "damaged"),
        (spoil("record_format", to=-1), "damaged"),
        (spoil("record_format", to=99), "newer Clasifica"),
        (spoil("clasifica_export", to=3), "newer Clasifica"),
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
    work = json.loads(export_work(traveller.home))
    assert "locked" in work["missing"][0]
    assert work["files"]["answers/sigmoid.py"] == ANSWER
    blocker.close()


def truncate(path):
    path.write_bytes(path.read_bytes()[:5000])


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(statement)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        truncate,
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(b""),
        run_sql("DROP TABLE settings"),
        run_sql("UPDATE attempts SET at = 'yesterday'"),
    ],
)
def test_a_damaged_record_still_exports_the_answers_and_says_what_is_missing(
    traveller, damage, monkeypatch, capsys, learner
):
    damage(traveller.record.path)
    assert exporting.export_work(traveller.home)[0].missing, "as a room reads it"
    monkeypatch.setenv("CLASIFICA_HOME", str(traveller.home))
    for _ in range(2):
        assert cli.main(["--lang", "en", "export"]) == 1
        printed = capsys.readouterr()
        assert "missing" in printed.err
    assert "The export says" in import_work(learner, printed.out.encode()).lines()[-1]
    assert learner.answer_file("sigmoid").read_text() == ANSWER


def put(home, files):
    for name, data in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(data)


def test_helpers_and_data_travel_byte_for_byte(traveller, learner):
    files = {
        "answers/tools/__init__.py": b"",
        "answers/tools/deep/maths.py": b"x = 1\r\n",
        "answers/data/días.csv": b"a;b\r\n",
        "examples/weights.npy": bytes(range(256)),
    }
    put(traveller.home, files | {"answers/__pycache__/a.pyc": b"", "answers/.git/HEAD": b""})
    export, remarks = exporting.export_work(traveller.home)
    assert (export.missing, remarks) == ([], ["Hidden files are left out: answers/.git."])
    import_work(learner, export.as_json().encode())
    assert {name: (learner.home / name).read_bytes() for name in files} == files
    assert not (learner.home / "answers/__pycache__").exists()


@pytest.mark.unix
def test_what_is_left_out_is_named_and_the_rest_still_imports(traveller, learner, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_BYTES", 1 << 20)
    large = {"answers/a.csv": b"1" * (2 << 20), "answers/b.npy": b"\xff" * 300_000}
    put(traveller.home, large | {"answers/c.csv": b"1", f"answers/{'x' * 200}.py": b""})
    (traveller.home / "answers/linked").symlink_to(traveller.home)
    (traveller.home / "answers/gone.py").symlink_to("nowhere")
    export, _remarks = exporting.export_work(traveller.home)
    for name in (*large, "xxx.py", "answers/linked", "answers/gone.py"):
        assert name in " ".join(export.missing)
    import_work(learner, export.as_json().encode())
    assert (learner.home / "answers/c.csv").exists()


def test_an_answer_too_large_for_the_app_is_named_and_not_taken(
    traveller, learner, tmp_path, capsys
):
    traveller.answer_file("odds").write_text("#" * 300_000)
    (tmp_path / "work.json").write_text(export_work(traveller.home))
    assert cli.main(["import", str(tmp_path / "work.json")]) == 1
    assert "odds.py was not imported: an answer can have at most 256 KB" in capsys.readouterr().err
    assert not (learner.home / "answers/odds.py").exists()
    assert learner.answer_file("sigmoid").read_text() == ANSWER


def carry(source, target):
    """The outcome for sigmoid.py."""
    merge = import_work(target, export_work(source.home).encode())
    return next((key for key, names in merge.names.items() if "answers/sigmoid.py" in names), None)


def edit(person, text):
    person.answer_file("sigmoid").write_text(text)


def texts_of(person):
    """The one in place, then the earlier ones."""
    path = person.answer_file("sigmoid")
    return [path.read_text(), *(version.path.read_text() for version in versions_of(path))]


def test_the_starter_and_white_space_is_work_on_neither_side(traveller, learner):
    edit(learner, learner.answer_file("sigmoid").read_text() + "\n")
    assert carry(learner, traveller) is None
    assert carry(traveller, learner) is Outcome.ADDED
    assert texts_of(learner) == texts_of(traveller) == [ANSWER]


def test_the_later_text_wins_week_after_week_in_either_direction(traveller, learner):
    carry(traveller, learner)
    here, there = learner, traveller
    for text in ("a = 1\nb = 2\n", "a = 1\n", "c = 3\n", ANSWER, "a = 1\n"):
        before = texts_of(here)[0]
        edit(here, text)
        assert carry(there, here) is Outcome.OURS_IS_LATER
        assert carry(here, there) is Outcome.THEIRS_IS_LATER
        assert texts_of(there)[0] == texts_of(here)[0] == text
        assert before in texts_of(there)
        here, there = there, here


def test_a_conflict_keeps_both_and_restoring_settles_it(traveller, learner):
    carry(traveller, learner)
    edit(traveller, "theirs = 1\n")
    edit(learner, "ours = 1\n")
    for _ in range(2):
        assert carry(traveller, learner) is Outcome.CONFLICT
        assert texts_of(learner) == ["ours = 1\n", "theirs = 1\n"]
    learner.restore(versions_of(learner.answer_file("sigmoid"))[0])
    edit(learner, "both = 1\n")
    assert carry(learner, traveller) is Outcome.THEIRS_IS_LATER


def test_in_a_conflict_wrong_code_does_not_stay_marked_done(traveller, learner):
    edit(learner, "wrong = 1\n")
    traveller.record.add_attempt("sigmoid", "passed", [])
    assert carry(traveller, learner) is Outcome.CONFLICT_THEIRS_PASSED
    assert texts_of(learner) == [ANSWER, "wrong = 1\n"]


def test_without_ancestors_a_text_that_only_adds_lines_is_the_later(learner):
    edit(learner, "def sigmoid(z):  # señal\n")
    import_work(learner, (Path(__file__).parent / "export_format_1.json").read_bytes())
    assert texts_of(learner)[0].endswith("return z\n")


def test_an_export_of_format_2_opens_whole(learner):
    edit(learner, "def sigmoid(z):\n    return 0\n")
    data = (Path(__file__).parent / "export_format_2.json").read_bytes()
    assert import_work(learner, data).names[Outcome.THEIRS_IS_LATER] == ["answers/sigmoid.py"]
    work, again = json.loads(data), exporting.export_work(learner.home, learner.name)[0]
    again = json.loads(again.as_json())
    assert again["files"].items() >= work["files"].items()
    assert [again[key] for key in ("learner", "ancestors")] == ["Ana", work["ancestors"]]
    assert again["record"].items() >= work["record"].items()


def test_a_name_given_once_signs_later_exports(learner, capsys):
    for arguments in (["--name", "José Núñez"], []):
        assert cli.main(["export", *arguments]) == 0
        assert json.loads(capsys.readouterr().out)["learner"] == "José Núñez"
