"""One learner's route through two weeks, by OpenSSH's own client: room, home, room, marks."""

import json
import subprocess

from tests.support.answers import answer
from tests.support.marking import grade, rows_of
from tests.support.room import F12, PASSWORD, ServedRoom
from tests.support.terminal import CLASIFICA, CTRL_R, DOWN, F7, Terminal, wait_until

ROSTER = "Nombre;Apellidos;Matrícula\r\nJosé;Núñez;007\r\nAna;Ruiz;008\r\n"


def test_room_home_room_marks(tmp_path, home, ssh, monkeypatch):
    folder, work = tmp_path / "room", tmp_path / "work.json"

    with ServedRoom(folder) as room, room.join("José.Núñez") as seat:
        seat.open("sigmoid", "def sigmoid")
        seat.send(F7)
        seat.paste(answer("sigmoid", "plain", ("-z", "z")))
        seat.send(CTRL_R)
        seat.expect("runs backwards")
        assert seat.quit() == 0
        work.write_bytes(ssh(room, "José.Núñez", "export").stdout)

    subprocess.run([CLASIFICA, "import", work], check=True)
    at_home = home / "answers" / "sigmoid.py"
    at_home.write_text(at_home.read_text().replace("exp(z)", "exp(-z)"))
    subprocess.run([CLASIFICA, "check", "sigmoid"], check=True)
    brought = subprocess.check_output([CLASIFICA, "export"])

    monkeypatch.setenv("CLASIFICA_HOME", str(tmp_path / "instructor"))
    with ServedRoom(folder) as room, Terminal("board", str(folder)) as board:
        assert b"the imported text is later" in ssh(room, "jose.nunez", "import", brought).stdout
        board.expect("José.Núñez")
        board.send("z")
        board.answer("Set a quiz", DOWN)
        board.send("s")
        board.expect("Close it now")
        paper = room.home("jose.nunez") / "quiz-1.json"
        for is_back in (False, True):
            with room.ssh("jose.nunez") as seat:
                seat.answer("Password:", PASSWORD)
                seat.expect("np.exp(-z)")
                seat.send(F12)
                seat.answer("Take the quiz", "")
                seat.expect("Problem 1")
                if is_back:
                    seat.expect("› 987")
                    board.send(DOWN + "\r")
                    seat.expect("You have 0 of 1 right.")
                else:
                    seat.send("987")
                    wait_until(lambda: json.loads(paper.read_text())["answers"] == ["987"])
                    seat.process.kill()

    (row,) = rows_of(subprocess.check_output([CLASIFICA, "report", folder]))
    assert (row["sigmoid"], row["quiz_1"], row["quiz_1_out_of"]) == ("done", "0", "1")
    (tmp_path / "roster.csv").write_bytes(ROSTER.encode("cp1252"))
    marks = grade(folder, "--items", "sigmoid", "odds", "--roster", tmp_path / "roster.csv")
    assert [list(row.values()) for row in marks.values()] == [
        ["José.Núñez", "José", "Núñez", "007", "1", "0", "1", ""],
        ["Ana Ruiz", "Ana", "Ruiz", "008", "", "", "", "Missing: no work was found."],
    ]
