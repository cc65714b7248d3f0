"""A Spanish course of five files, taken at home and then served."""

import csv
import io
import shutil
import subprocess

from tests.support.courses import MATTHEWS, MCC_ANSWER, documented, edited, write
from tests.support.room import ServedRoom
from tests.support.terminal import CLASIFICA, Terminal

SELECT_ALL, CHECK = "\x1b[18~", "\x12"


def check(terminal, code, expected):
    terminal.send(SELECT_ALL)
    terminal.paste(code)
    terminal.send(CHECK)
    terminal.expect(expected)


def take_the_course(terminal, right):
    terminal.expect("Métricas en una tarde")
    terminal.send("\x1b[F\x1b[A\r")  # End, up, enter.
    terminal.expect("Una cifra para cuatro celdas")
    terminal.send("\x1b[C")
    terminal.expect("se equivoca siempre")
    terminal.send("abcde")  # The options are shuffled, and the last one tried is explained.
    terminal.expect("✓")
    terminal.send("\x1b[C")
    terminal.expect("NotImplementedError")
    check(terminal, MCC_ANSWER, right)


def test_at_home(tmp_path):
    write(tmp_path / "curso", MATTHEWS)
    with Terminal("--course", "curso", "--lang", "es", cwd=tmp_path) as declining:
        declining.answer("ctrl+c", "no")
        assert declining.quit() == 130
    with Terminal("--course", "curso", "--lang", "es", cwd=tmp_path) as first:
        first.answer("ctrl+c", "")
        take_the_course(first, "Correcto")
        assert first.quit() == 0
    with Terminal() as second:
        second.expect("2/8")


def test_in_a_room(tmp_path):
    source = write(tmp_path / "curso", MATTHEWS)
    with ServedRoom(source / "sala", "--course", str(source)) as room, room.join("Ana") as ana:
        take_the_course(ana, "Correct")
        for root in (source, room.folder / "served-course"):
            for name in ("solution.py", "cases.py"):
                path = root / "mcc" / name
                assert path.exists()
                code = f"try: open({str(path)!r})\nexcept OSError as e: raise ValueError(e.errno)\n"
                check(ana, code, "ValueError: 13")
                check(ana, MCC_ANSWER, "Correct")
        shutil.rmtree(source / "mcc")
        with Terminal("board", str(room.folder), CLASIFICA_HOME=f"{room.folder}-own") as board:
            board.expect("Calcula el MCC")
    assert "Traceback" not in room.said
    printed = subprocess.check_output([CLASIFICA, "report", room.folder], stdin=subprocess.DEVNULL)
    (row,) = csv.DictReader(io.StringIO(printed.decode("utf-8-sig")))
    assert (row["métricas.mcc"], row["métricas.correlación"], row["f-beta"]) == ("done", "done", "")
    assert "roc" not in row


def test_an_error_that_closes_the_app_gives_no_traceback_and_no_second_crash(tmp_path):
    files = edited(documented(), "errors/lab.py", "View([[plot]]", "View([[plot] if spam else 3]")
    with Terminal("open", "errors-lab", "--course", str(write(tmp_path / "c", files))) as first:
        first.answer("ctrl+c", "")
        first.expect("Challenge")
        first.send("\x1b[H")
        first.expect("clasifica validate")
        assert "Traceback" not in first.text
    with Terminal("--lang", "en") as second:
        second.expect("Clasifica › Judging a classifier")
