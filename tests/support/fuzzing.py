"""Seeded damage to good files. Each reader must take the result or refuse it with its own error."""

import contextlib
import json
import random
import re
import zipfile
from contextlib import closing
from pathlib import Path

from textual.geometry import Size

from classroom.courses.library import Library
from classroom.courses.loading import reading_problems, task_blocks
from classroom.learner import exporting, importing, transfer
from classroom.learner.learner import Learner
from classroom.learner.merging import tables_of
from classroom.learner.reading import Reading
from classroom.learner.reserve import Reserve
from classroom.learner.schema import NewerRecordError
from classroom.learner.versions import Reason, all_versions, keep
from classroom.marking.roster import read_roster
from classroom.practice.memory import Memory
from coursekit.course.concepts import concepts
from coursekit.course.contents import Kind, course
from coursekit.course.manifest import read_manifest, use_course
from coursekit.course.source import CourseError
from own_data.reading.problem import DataError
from tests.support.courses import MATTHEWS, write
from tests.support.tables import as_text, customers, scored
from tui.widgets.step import lay_out_step

_PIECES = [
    *"\"',;\t|\n\r\0\x1b\\{}[]()#*_`$^-=.% ñ漢²٣\ufeff\u2028\u0301",
    *("```", "\n```\n", "\n```number\n", "\n```math\n", "\n```plot\n", "\n+++\n", "\n## ", "{#a}"),
    *("\n- [x] ", "\n- [ ] ", "{{a:.2f}}", "{.optional}", "\n| a | b |\n|-|-|\n", "[a](b)", "\n> "),
    *(
        "\\frac{",
        "\\sqrt",
        "\\text{",
        "\\begin{cases}",
        "\\left(",
        "{" * 400,
        "[" * 400,
        "> " * 200,
    ),
    *("nan", "inf", "1e999", "1e308", "-0", "9" * 5000, "1,5", "2027-02-30", "sep=;\n", "x" * 300),
]
_JSON_VALUES = [
    *(None, True, -1, 0.5, 10**30, 1e300, float("nan"), float("inf"), "", "a/b", "\ud800", "\0"),
    *("9" * 400, "[b]\x1b", "brier", [], [[]], [None], ["a"], {}, {"a": 1}, {"a": []}),
]
_ROSTERS = [
    'Student,ID,SIS Login ID,Section\nPoints Possible,,,\n"López, Ana",7,ana,A\n"Li, Bo",8,bo,A\n',
    'Nombre;Apellidos;Correo;Matrícula\nAna;López;ana@example.org;="007"\nBo;Li;;8\n',
]


def damaged_text(dice, text):
    for _ in range(dice.randint(1, 4)):
        borders = [found.start() for found in re.finditer(r"\b|^|$", text, re.M)]
        start = dice.choice(borders)
        end = start + dice.choice([0, 0, 1, 3, 20, 200])
        piece = text[start:end]
        text = text[:start] + dice.choice(["", piece * 2, *dice.sample(_PIECES, 5)]) + text[end:]
    return text


def damaged_bytes(dice, text):
    encoding = dice.choice([*["utf-8"] * 8, "utf-8-sig", "utf-16", "cp1252"])
    data = damaged_text(dice, text).encode(encoding, "replace")
    return data[: dice.randrange(len(data) + 1)] if dice.random() < 0.1 else data


def flipped_bytes(dice, data):
    """As a failing disk leaves a binary file."""
    changed = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        changed[dice.randrange(len(data))] = dice.randrange(256)
    return changed[: dice.randrange(len(data))] if dice.random() < 0.1 else changed


def damaged_json(dice, value):
    """Still JSON, with one value or key changed at any depth."""
    if not (isinstance(value, dict | list) and value) or dice.random() < 0.1:
        return dice.choice(_JSON_VALUES)
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed = value.copy()
    if dice.random() < 0.9:
        changed[key] = damaged_json(dice, value[key])
    else:
        taken = changed.pop(key)
        if isinstance(value, dict):
            changed[damaged_text(dice, key)] = taken
    return changed


def fuzz_course(dice, folder):
    name = dice.choice(["course.toml", "mcc/es.md", *["correlación/es.md"] * 4])
    (write(folder, MATTHEWS) / name).write_bytes(damaged_bytes(dice, MATTHEWS[name]))
    try:
        with contextlib.suppress(CourseError), closing(Learner(folder / "_home")) as learner:
            use_course(read_manifest(folder))
            for item in course().values():
                if item.folder.is_built_in or reading_problems(item):
                    continue
                if item.kind is Kind.EXERCISE:
                    task_blocks(item)
                    continue
                reading = Reading(item.lesson, learner.record)
                for position in range(len(item.lesson.steps)):
                    reading.go_to(position)
                    assert lay_out_step(reading, Size(78, 20)).lines
    finally:
        use_course(None)


def fuzz_import(dice, folder):
    with closing(Learner(folder / "theirs")) as theirs:
        path = theirs.answer_file("sigmoid")
        path.write_text("def sigmoid(z):\n    return z\n")
        keep(path, b"earlier", Reason.PASSED)
        theirs.choose_language("es")
        theirs.record.visit("roc", "sweep")
        theirs.record.add_attempt("sigmoid", "failed", ["exponent-sign"])
        theirs.record.respond("intro", "spam", 1, False, "0,5")
        theirs.record.meet_challenge("roc-lab", "first")
    good = exporting.export_work(theirs.home, "Ana")[0].as_json()
    texts = [json.dumps(damaged_json(dice, json.loads(good))).encode() for _ in range(8)]
    with closing(Learner(folder / "ours")) as ours:
        ours.answer_file("sigmoid").write_text("mine")
        for data in (*texts, damaged_bytes(dice, good)):
            with contextlib.suppress(transfer.TransferError):
                "".join(importing.import_work(ours, transfer.read_export(data)).lines()).encode()
    files = [ours.home / "answers" / "sigmoid.py", *(v.path for v in all_versions(ours.home))]
    assert b"mine" in [file.read_bytes() for file in files]
    transfer.read_export(exporting.export_work(ours.home)[0].as_json().encode())


def fuzz_table(dice, folder):
    from own_data.analysis.run import run_study
    from own_data.reading.table import read_table
    from own_data.report.sections import report
    from own_data.request import Costs, Request
    from tui.render.report_text import report_lines

    text = as_text(dice.choice([scored(40), customers(40)]), dice.choice(",;\t"))
    (folder / "t.csv").write_bytes(damaged_bytes(dice, text))
    with contextlib.suppress(DataError):
        study = run_study(read_table(folder / "t.csv", "y"), Request("y"), lambda *_: None)
        assert list(report_lines(report(study, Costs()), 78))


def fuzz_roster(dice, folder):
    (folder / "r.csv").write_bytes(damaged_bytes(dice, dice.choice(_ROSTERS)))
    with contextlib.suppress(DataError):
        roster = read_roster(folder / "r.csv")
        for person in roster.people:
            assert roster.called(person.name)


def _damage_one_of(dice, paths):
    path = dice.choice(paths)
    good = path.read_text()
    as_json = json.dumps(damaged_json(dice, json.loads(good))).encode()
    path.write_bytes(as_json if dice.random() < 0.8 else damaged_bytes(dice, good))


def fuzz_course_list(dice, folder):
    library, other = Library(folder), write(folder / "other", MATTHEWS)
    library.add(other, library.read(other))
    library.choose(other)
    _damage_one_of(dice, [folder / "courses.json"])
    library = Library(folder)
    try:
        for path in (library.chosen, *(Path(known.path) for known in library.known)):
            with contextlib.suppress(CourseError):
                library.switch_to(path)
    finally:
        use_course(None)


def fuzz_zip(dice, folder):
    with zipfile.ZipFile(path := folder / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in MATTHEWS.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    good = path.read_bytes()
    listing = good.index(b"PK\x01\x02")  # Damage before it mostly fails a checksum.
    start = dice.choice([0, listing, listing])
    path.write_bytes(good[:start] + flipped_bytes(dice, good[start:]))
    with contextlib.suppress(CourseError):
        assert Library(folder / "home").read(path).id


def fuzz_home(dice, folder):
    """The files beside a learner's answers. Whatever becomes of them, the answers are safe."""
    with closing(Learner(folder)) as learner:
        learner.answer_file("sigmoid").write_text("mine")
        learner.record.add_attempt("sigmoid", "failed", ["exponent-sign"])
        learner.record.respond("intro", "spam", 1, False, "0,5")
    good = exporting.export_work(folder)[0].as_json().encode()
    Reserve(folder).hold(folder / "answers" / "brier.py", b"held")
    path = folder / dice.choice(["lineage.json", ".reserve", "progress.db"])
    if path.suffix == ".json":
        _damage_one_of(dice, [path])
    else:
        data = path.read_bytes()
        used = [at for at, byte in enumerate(data) if byte]  # A small database is mostly zeros.
        at = dice.choice(used)
        path.write_bytes(data[:at] + flipped_bytes(dice, data[at : at + 8]) + data[at + 8 :])
    with contextlib.suppress(NewerRecordError), closing(Learner(folder)) as learner:
        due = Memory(learner.record, 4e9).due
        assert len(due) <= 2  # The two misses, if they can still be read.
        importing.import_work(learner, transfer.read_export(good))
        assert "sigmoid" in [row["exercise"] for row in tables_of(learner.record)["attempts"]]
    assert exporting.export_work(folder)[0].files["answers/sigmoid.py"] == b"mine"


def fuzz_seat(dice, folder):
    from classroom.workshop import accounts, language, messages, notices
    from classroom.workshop.join_details import JoinDetails
    from classroom.workshop.overview import Overview
    from classroom.workshop.participant import Participant, lower_hand
    from classroom.workshop.room import Room, RoomError
    from tui.screens.workshop import board_rows

    room = Room(write(folder, {"room.json": '{"format": 1, "code": "x"}'}))
    account = accounts.Account(home := room.home_of("ana"))
    account.create("ana", "secret")
    notices.announce(room, "Hello")
    notices.invite(room, "intro/spam")
    messages.send_message(home, "Psst")
    language.remember_language(room, "es")
    JoinDetails(["127.0.0.1"], 2222, "x", "SHA256:x").post(room)
    with closing(Learner(home)) as learner:
        Participant(room, learner, "").toggle_hand()
        lower_hand(room, home)
        _damage_one_of(dice, sorted(folder.rglob("*.json")))
        with contextlib.suppress(RoomError):
            overview = Overview(Room.open(folder))
            (row,) = board_rows.people(overview, 78)[1]
            shown = [row.line.plain, *(line.text for line in row.detail(78))]
            assert "".join(shown).isprintable()
            assert not account.accepts("wrong")
            assert language.room_language(room) in (None, "es")
            assert JoinDetails.of(room).lines()
            seat = Participant(room, learner, "")
            assert not seat.keep_in_touch()
            seat.put_notices_away()
            assert not any([seat.new_announcement, seat.new_invitation, seat.new_message])


def fuzz_room(dice, folder):
    from classroom.workshop import quiz, report, votes  # Only Linux can hold a room.
    from classroom.workshop.accounts import Account
    from classroom.workshop.quiz_taking import QuizAttempt
    from classroom.workshop.room import Room
    from classroom.workshop.work import Work

    room = Room(write(folder, {"room.json": '{"format": 1, "code": "x"}'}))
    Account(home := room.home_of("ana")).create("ana", "secret")
    drills = dice.sample(list(concepts()), 2)
    quiz.set_quiz(room, drills, 5)
    quiz.Paper(1, ["1", "0"], dict.fromkeys(drills, 1)).save(home, quiz.Quiz.latest(room))
    votes.open_round(room, dice.choice([votes.Vote("intro/spam"), votes.Vote("", "?", ["a", "b"])]))
    votes.cast(home, votes.Vote.of(room), 1)
    names = ("vote.json", "1.json", "quiz-1.json", "ballots.json")
    _damage_one_of(dice, [next(folder.rglob(name)) for name in names])
    vote = votes.Vote.of(room)
    assert all(count.total() <= 1 for count in votes.count_rounds(vote, [home]))
    assert len(QuizAttempt(room, home, quiz.Quiz.latest(room)).questions) <= 2
    assert report.report([Work(home)], quiz.Quiz.all_of(room))
    report.report([Work(home)], quiz.Quiz.all_of(room), detail=True)


READERS = {
    "course": fuzz_course,
    "import": fuzz_import,
    "table": fuzz_table,
    "roster": fuzz_roster,
    "course list": fuzz_course_list,
    "zip": fuzz_zip,
    "home": fuzz_home,
    "room": fuzz_room,
    "seat": fuzz_seat,
}


def fuzz(reader, seed, parent):
    folder = parent / f"{reader}-{seed}"
    folder.mkdir()
    READERS[reader](random.Random(f"{reader} {seed}"), folder)
