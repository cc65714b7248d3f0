"""`clasifica grade`, from a folder of exports to marks and feedback."""

import os

import pytest

from classroom.learner.learner import starter_of
from classroom.marking.marker import Marker, secret_seed
from classroom.marking.submissions import Submission
from coursekit.course.exercise import all_exercises
from coursekit.grading import attempt
from coursekit.grading.reference import reference_for
from coursekit.sandbox.job import Limits
from tests.support.answers import answer
from tests.support.courses import MATTHEWS, MCC_ANSWER, write
from tests.support.marking import export_of, grade
from tui.cli.main import main

SIGMOID, BACKWARDS = answer("sigmoid", "plain"), answer("sigmoid", "plain", ("-z", "z"))
NO_INTEGERS = SIGMOID.replace("    return", "    assert z.dtype.kind == 'f'\n    return")
GAUSSIAN = answer("gaussian-nb", "vectorised")
ITEMS = ["sigmoid", "f-beta", "gaussian-nb"]


def reading(path):
    """A right answer, but only if the file is closed to it."""
    return f"try: open({str(path)!r})\nexcept PermissionError: pass\nelse: raise SystemExit\n"


def table_of_the_usual_cases():
    trials = reference_for(all_exercises()["sigmoid"]).trials
    table = {tuple(trial.case.inputs["z"].tolist()): trial.expected for trial in trials}
    return f"import numpy as np\ndef sigmoid(z):\n    return np.array({table}[tuple(z.tolist())])"


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("marking")
    folder, own = root / "exports", root / "instructor"
    # The copies are numbered in the order of the files, so Ana's is 0.
    closed = [folder / "ana.json", "../../0/answers/sigmoid.py", own / "progress.db"]
    closed.append(all_exercises()["sigmoid"].solution.path)
    # It imports her earlier answer, which in turn calls a supplied step.
    f_beta, earlier = (all_exercises()[id].solution.path for id in ("f-beta", "precision-recall"))
    exports = {
        "ana.json": export_of(
            "Ana",
            {
                "sigmoid": "from tools.squash import sigmoid",
                "precision-recall": earlier.read_text().replace("from confusion", "#"),
                "f-beta": f_beta.read_text(),
                "gaussian-nb": GAUSSIAN,
            },
            files={"tools/squash.py": SIGMOID},
        ),
        "claims.json": export_of("claims", {"f-beta": starter_of("f-beta").text}, done=ITEMS),
        "copy.json": export_of(
            "=copy", {"gaussian-nb": "# Mine\n" + GAUSSIAN.replace("X", "rows")}
        ),
        "cut.json": export_of("cut", {"sigmoid": SIGMOID})[:-50],
        "exits.json": export_of(
            "exits", {"sigmoid": "import os\nos._exit(0)", "f-beta": "x" * 10**6}
        ),
        "josé.json": export_of("José", {"sigmoid": BACKWARDS}, language="es"),
        "partly.json": export_of("partly", {"sigmoid": NO_INTEGERS}),
        "reads.json": export_of("reads", {"sigmoid": "".join(map(reading, closed)) + SIGMOID}),
        "table.json": export_of("table", {"sigmoid": table_of_the_usual_cases()}),
        "writes.json": export_of("writes", {"sigmoid": f"open({str(root / 'x')!r}, 'w')"}),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLASIFICA_HOME", str(own))
        patch.setenv("LANGUAGE", "en")
        rows = grade(write(folder, exports), "--items", *ITEMS, "--feedback", root / "feedback")
    return rows, root


def test_a_mark_is_the_share_of_groups_that_pass_when_rerun(marked):
    rows, _root = marked
    assert list(rows["Ana"]) == ["learner", *ITEMS, "total", "notes"]
    assert [rows["Ana"][column] for column in (*ITEMS, "total")] == ["1", "1", "1", "3"]
    assert (rows["partly"]["sigmoid"], rows["partly"]["total"]) == ("0.6667", "0.6667")
    assert [rows[name]["total"] for name in ("claims", "table", "exits", "José")] == ["0"] * 4
    assert "Recorded as passed, but the present answer does not pass" in rows["claims"]["notes"]


def test_an_answer_reads_no_other_nor_the_solution_nor_the_secret(marked):
    rows, root = marked
    assert (rows["reads"]["sigmoid"], rows["writes"]["sigmoid"]) == ("1", "0")
    assert not (root / "x").exists()


def test_the_notes_tell_of_damage_and_of_copies(marked):
    rows, _root = marked
    assert (rows["cut"]["total"], "cut.json is damaged" in rows["cut"]["notes"]) == ("", True)
    assert "Too large to mark: f-beta." in rows["exits"]["notes"]
    assert rows["'=copy"]["notes"] == "Worth a look: nearly the same code as Ana in gaussian-nb."
    assert rows["partly"]["notes"] == ""


def test_feedback_is_the_tutors_in_the_learners_language(marked):
    _rows, root = marked
    spanish = (root / "feedback" / "José.txt").read_text()
    assert all_exercises()["sigmoid"].text_in("es").mistakes["exponent-sign"] in spanish
    assert "5 | return 1 / (1 + np.exp(z))" in spanish
    english = (root / "feedback" / "Ana.txt").read_text()
    assert english.startswith("Ana: 3 out of 3")
    assert "copy" not in english


def test_an_instructors_course_an_applied_exercise_and_a_lesson(tmp_path):
    files = MATTHEWS | {
        "course.toml": MATTHEWS["course.toml"].replace('"f-beta"', '"fix-the-leak"')
    }
    course = write(tmp_path / "curso", files)
    answers = {
        "métricas.mcc": reading(course / "mcc" / "solution.py") + MCC_ANSWER,
        "fix-the-leak": answer("fix-the-leak", "pipeline"),
    }
    folder = write(tmp_path / "in", {"work.json": export_of("Ana", answers, done=["intro"])})
    items = ["mcc", "fix-the-leak", "intro", "correlación"]
    row = grade(folder, "--course", course, "--items", *items)["Ana"]
    assert [row[item] for item in items] == ["1", "1", "1", "0"]


def test_an_endless_answer_costs_only_itself(tmp_path, sandbox, monkeypatch):
    monkeypatch.setattr(attempt, "Limits", lambda: Limits(cpu_seconds=0.3))
    texts = ["while True: pass", SIGMOID]
    homes = [write(tmp_path / str(n), {"answers/sigmoid.py": t}) for n, t in enumerate(texts)]
    marker = Marker(sandbox, [all_exercises()["sigmoid"]], 1, explains=False)
    results = [answers["sigmoid"] for answers in marker.mark(homes)]
    assert [(one.share, one.ran_out_of_time) for one in results] == [(0, True), (1, False)]


def test_the_seed_repeats_only_for_the_same_work_and_instructor(learner):
    one, other = [Submission("", digest="a")], [Submission("", digest="b")]
    seed = secret_seed(learner, one)
    assert secret_seed(learner, one) == seed != secret_seed(learner, other)
    learner.record.set_setting("marking_secret", "")
    assert secret_seed(learner, one) != seed


def test_nothing_is_run_where_it_cannot_be_confined(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("coursekit.sandbox.confinement.why_unavailable", lambda: "no Landlock")
    folder = write(tmp_path / "in", {"ana.json": export_of("Ana", {"sigmoid": SIGMOID})})
    assert main(["grade", os.fspath(folder)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, "cannot be confined" in printed.err) == ("", True)
