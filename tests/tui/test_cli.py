"""The installed command, without a terminal."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.answers import answer
from tests.support.terminal import CLASIFICA

CORRECT = answer("odds-ratio", "with_math")


def clasifica(*arguments, cwd=None, **environment):
    return subprocess.run(
        [CLASIFICA, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
    )


def listing(*arguments, **environment):
    printed = clasifica("list", "--json", *arguments, **environment).stdout
    return {entry["id"]: entry for entry in json.loads(printed)}


def test_list_then_check_the_saved_answer():
    entries = listing()
    assert entries["roc"] == {"id": "roc", "kind": "lesson", "title": "ROC and AUC", "done": False}
    assert entries["roc-lab"]["kind"] == "lab"
    assert clasifica("check", "odds-ratio").returncode == 1
    Path(entries["odds-ratio"]["path"]).write_text(CORRECT)
    result = clasifica("check", "odds-ratio")
    assert (result.returncode, result.stderr) == (0, "")
    assert listing()["odds-ratio"]["done"] is True
    assert "✓ odds-ratio" in clasifica("list").stdout


def test_check_a_file_as_json(tmp_path):
    (tmp_path / "mine.py").write_text(CORRECT.replace("(a / b) / (c / d)", "a / b"))
    result = clasifica("check", "odds-ratio", "mine.py", "--json", cwd=tmp_path)
    report = json.loads(result.stdout)
    assert result.returncode == 1
    assert list(report) == ["exercise", "status", "message", "line", "lines", "mistakes"]
    assert (report["exercise"], report["status"], report["line"]) == ("odds-ratio", "failed", 10)
    assert report["lines"][0] == 10
    assert [list(mistake) for mistake in report["mistakes"]] == [["id", "message"]]
    assert "expected: 10.5" in report["message"]


def test_a_check_has_the_tutor_though_its_helper_starts_without_it(tmp_path):
    (tmp_path / "a.py").write_text(answer("gaussian-nb", "vectorised", ("rows.var(", "rows.std(")))
    printed = clasifica("check", "gaussian-nb", "a.py", "--lang", "en", cwd=tmp_path).stdout
    assert "Right so far: the priors, the means." in printed


def test_the_language_is_the_option_then_the_saved_choice_then_the_locale(learner):
    assert listing(LANG="es_MX.UTF-8")["roc"]["title"] == "ROC y AUC"
    learner.choose_language("en")
    assert listing(LANG="es_MX.UTF-8")["roc"]["title"] == "ROC and AUC"
    assert listing("--lang", "es")["roc"]["title"] == "ROC y AUC"
    assert clasifica("--lang", "es", "check", "--help").stdout.startswith("uso: clasifica check")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "needs a terminal"),
        (["open", "roc-lab"], "needs a terminal"),
        (["open", "rock-lab"], "Did you mean roc-lab?"),
        (["check", "gausian-nb"], "Did you mean gaussian-nb?"),
        (["check", "roc"], "not an exercise"),
        (["check", "odds-ratio", "absent.py"], "absent.py: No such file"),
        (["check", "odds-ratio", "absent\x1b.py"], "absent�.py: "),
        pytest.param(["check", "odds-ratio", "/"], "Is a directory", marks=pytest.mark.unix),
        pytest.param(
            ["check", "odds-ratio", "/dev/zero"], "at most 256 KB", marks=pytest.mark.unix
        ),
    ],
)
def test_wrong_use_is_refused_in_one_line(arguments, words):
    result = clasifica(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["evaluate", "a.csv", "--features"], "al menos un"),
        (["evaluate", "a.csv", "--cost", "1"], "ambigua"),
        (["list", "--json=1"], "no lleva valor"),
    ],
)
def test_the_complaints_of_argparse_are_translated(arguments, words):
    assert words in clasifica("--lang", "es", *arguments).stderr.splitlines()[-1]


def test_version_and_bad_options():
    assert clasifica("--version").stdout.startswith("clasifica 0.")
    assert clasifica("list", "--lang", "fr").returncode == 2
    assert clasifica("lsit").returncode == 2


@pytest.mark.parametrize("environment", [{}, {"PYTHONPATH": ":/nowhere"}])
def test_it_runs_among_files_with_our_names(tmp_path, environment):
    for name in ("engine.py", "numpy.py", "exercises/__init__.py", "lessons.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit('the wrong module')")
    (tmp_path / "mine.py").write_text(answer("gaussian-nb", "vectorised"))
    assert clasifica("check", "gaussian-nb", "mine.py", cwd=tmp_path, **environment).returncode == 0


def test_an_unwritable_record_still_gives_the_verdict(home, tmp_path):
    home.write_text("in the way")
    (tmp_path / "mine.py").write_text(CORRECT)
    result = clasifica("check", "odds-ratio", str(tmp_path / "mine.py"))
    assert result.returncode == 0
    assert "Progress is not being saved" in result.stderr


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import tui.cli.main; tui.cli.main.main(['list'])", {"numpy", "textual"}),
        (
            "import tui.cli.main; tui.cli.main.main(['check', 'gaussian-nb'])",
            {"sklearn", "scipy", "textual", "numpy.ma"},
        ),
        ("import tui.app.run, tui.screens.course_map", {"numpy", "plotext", "tree_sitter"}),
        (
            "import tui.cli.main, tui.app.run, tui.screens.course_map, tui.screens.lesson",
            {"coursekit.course.exercise", "coursekit.grading.verdict"},
        ),
    ],
)
def test_start_up_imports_only_what_it_needs(code, unwanted):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1]
    assert not unwanted & set(loaded.split())
