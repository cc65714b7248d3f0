"""Seeded damage to good files. Each reader must take the result or refuse it with its own error."""

import contextlib
import json
import random
import re
from contextlib import closing
from pathlib import Path

from textual.geometry import Size

from classroom.courses.library import Library
from classroom.courses.loading import reading_problems, task_blocks
from classroom.learner import exporting, importing, transfer
from classroom.learner.learner import Learner
from classroom.learner.reading import Reading
from classroom.learner.versions import Reason, all_versions, keep
from classroom.marking.roster import read_roster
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
    "room": fuzz_room,
}


def fuzz(reader, seed, parent):
    folder = parent / f"{reader}-{seed}"
    folder.mkdir()
    READERS[reader](random.Random(f"{reader} {seed}"), folder)
