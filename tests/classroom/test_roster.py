"""Whose each submission is, and the sheet that a roster shapes. The names are made up."""

import itertools

import pytest

from classroom.learner.names import plain_name
from classroom.marking.entries import export_entries
from classroom.marking.roster import read_roster
from classroom.marking.sheet import sheet
from classroom.marking.similarity import near_copies
from classroom.marking.submissions import from_exports
from coursekit.course.contents import course
from own_data.reading.problem import DataError
from tests.support.answers import compared_exercises, correct_answers
from tests.support.courses import write
from tests.support.marking import export_of, rows_of

MOODLE = """"First name","Last name","ID number",Institution,"Email address","Course total (Real)"
José,"Núñez Gil",007,,jn7@example.edu,-
"Ana María",López,008,,al8@example.edu,-
Ana,Ruiz,,,ar9@example.edu,-
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Núñez, José",101,S7,jn7,Monday,9.00,90
"Ruiz, Ana",102,S9,ar9,Monday,,
"Student, Test",999,,f00d,Monday,,
"""


@pytest.fixture
def sheet_of(tmp_path):
    """Takes each file's signature. Whoever has readable work gets 0.5."""

    def make(files, roster=None):
        texts = {f: s if s.startswith("{") else export_of(s, {}) for f, s in files.items()}
        submissions, _strays = from_exports(write(tmp_path / "in", texts), tmp_path / "copies", [])
        if roster:
            (tmp_path / "roster.csv").write_bytes(roster)
            roster = read_roster(tmp_path / "roster.csv")
        entries = export_entries(submissions, roster)
        for entry in entries:
            entry.marks = {"sigmoid": 0.5} if entry.submission and entry.submission.home else {}
        return sheet(entries, [course()["sigmoid"]], roster)

    return make


@pytest.mark.parametrize(
    "roster",
    [
        MOODLE.encode("utf-8-sig"),
        MOODLE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        ("Class list\n\n" + MOODLE.replace(",", "\t")).encode("utf-16"),
    ],
)
def test_a_moodle_sheet_has_an_id_in_every_row(sheet_of, roster):
    files = {"a.json": "jose.nunez", "b.json": "AL8", "c.json": "visitor"}
    rows = rows_of(sheet_of(files, roster))
    assert list(rows[0])[:5] == ["learner", "First name", "Last name", "ID number", "Email address"]
    assert [(row["learner"], row["ID number"], row["total"], row["notes"]) for row in rows] == [
        ("jose.nunez", "007", "0.5", "Matched to the roster by part of the name."),
        ("AL8", "008", "0.5", ""),
        ("Ana Ruiz", "?", "", "Missing: no work was found."),
        ("visitor", "?", "0.5", "Not on the roster."),
    ]


@pytest.mark.parametrize(
    "roster", [CANVAS, CANVAS.replace("SIS", "sis").replace("Essay (55)", "Name")]
)
def test_a_canvas_sheet_begins_as_its_gradebook_does(sheet_of, roster):
    lines = sheet_of({"nunezjose_LATE_101_55501_work.json": "ar9"}, roster.encode())
    assert lines.decode("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,learner,sigmoid,total,notes",
        "Points Possible,,,,,(read only),1,1,(read only)",
        '"Núñez, José",101,S7,jn7,Monday,nunezjose,0.5,0.5,',
        '"Ruiz, Ana",102,S9,ar9,Monday,"Ruiz, Ana",,,Missing: no work was found.',
    ]


def test_canvas_finds_a_first_heading_that_it_compares_whole(sheet_of):
    roster = "LastName,FirstName,ID,SIS Login ID,Section\nNúñez,José,101,jn7,Monday\n"
    lines = sheet_of({"work.json": "jn7"}, roster.encode("utf-8-sig")).decode()
    assert lines.startswith("LastName,FirstName,ID,SIS Login ID,Section,")
    assert "Núñez,José,101,jn7,Monday,jn7,0.5," in lines


def test_a_name_that_fits_two_people_is_given_to_neither(sheet_of):
    *_listed, ana = rows_of(sheet_of({"work.json": "ana"}, MOODLE.encode()))
    assert (ana["Email address"], "Ana María López, Ana Ruiz" in ana["notes"]) == ("?", True)


def test_a_learner_column_settles_it(sheet_of):
    roster = "Matrícula;Apellidos y nombre;learner\n1;López, Ana;\n2;Ruiz, Ana;ana\n"
    rows = rows_of(sheet_of({"work.json": "ana"}, roster.encode()))
    assert [(row["Matrícula"], row["total"]) for row in rows] == [("1", ""), ("2", "0.5")]


def test_a_roster_with_no_known_heading_is_refused(sheet_of):
    with pytest.raises(DataError, match="Its headings are: colour, size"):
        sheet_of({"work.json": "ana"}, b"colour,size\nred,1\n")


def test_of_repeated_files_the_latest_is_marked(sheet_of):
    files = {
        "work.json": export_of("José", {}, at="2030-01-08 10:00:00"),
        "work (1).json": export_of("jose", {}, at="2030-01-01 10:00:00"),
        "jose (2).json": "{",
    }
    (row,) = rows_of(sheet_of(files))
    assert "Repeated: work.json is the latest and was marked, and not work (1).json" in row["notes"]
    assert "jose (2).json is damaged" in row["notes"]


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["ana.json", "bruno.json"], ["ana", "bruno"]),
        (
            ["Ana R_1_assignsubmission_file/w.json", "Bo P_2_assignsubmission_file_w.json"],
            ["Ana R", "Bo P"],
        ),
    ],
)
def test_signing_with_anothers_name_does_not_replace_their_work(sheet_of, files, names):
    rows = rows_of(sheet_of(dict.fromkeys(files, "ana")))
    assert [row["learner"] for row in rows] == names
    assert all(row["notes"].startswith("Signed ana, as is") for row in rows)


@pytest.mark.parametrize(
    ("roster", "column", "expected"),
    [
        (None, "learner", ["al8/homework", "Ruiz/homework", "work"]),
        (MOODLE.encode(), "total", ["0.5"] * 3),
    ],
)
def test_unsigned_files_of_one_name_stay_apart(sheet_of, roster, column, expected):
    by_login = export_of("", {}).replace('"login": ""', '"login": "jn7"')
    files = {"al8/homework.json": "", "Ruiz/homework.json": "", "work.json": by_login}
    assert [row[column] for row in rows_of(sheet_of(files, roster))] == expected


def test_only_latin_letters_lose_their_accents():
    assert list(map(plain_name, ["JOSÉ", "Nguyễn", "Андрей", "ガク"])) == [
        "jose",
        "nguyen",
        "андрей",
        "ガク",
    ]


def test_answers_in_different_styles_are_not_called_copies():
    for exercise in compared_exercises().values():
        answers = {path.stem: path.read_bytes() for path in correct_answers(exercise.id)}
        copies, _like_the_solution = near_copies(exercise, answers | {"broken": b"def ("})
        assert not list(itertools.chain(*copies.values())), exercise.id


def test_short_answers_and_the_solution_pair_nobody():
    for id, expected in (("sigmoid", []), ("gaussian-nb", [1, 2])):
        exercise = compared_exercises()[id]
        text = (correct_answers(id)[2] if id == "sigmoid" else exercise.solution.path).read_bytes()
        assert near_copies(exercise, {1: text, 2: text}) == ({}, expected)
