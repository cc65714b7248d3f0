"""`--course`, `new` and `validate`, with no terminal."""

import json
import shutil
import zipfile
from contextlib import nullcontext
from pathlib import Path
from unicodedata import normalize

import pytest

from classroom.courses import packing
from coursekit.course.manifest import use_course
from tests.support.answers import answer
from tests.support.courses import MATTHEWS, MCC_ANSWER, documented, edited, files_in, listing, write
from tui.cli.main import main

NAMES = ["intro", "zero-one-loss", "confusion", "confusion-lab", "confusion-counts", "f-beta"]
NAMES += ["correlación", "mcc"]


@pytest.fixture
def run(capfd, sandbox, tmp_path, monkeypatch):
    """In this process, with one sandbox for all."""
    monkeypatch.setattr("tui.cli.main.Sandbox", lambda helpers: nullcontext(sandbox))
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        use_course(None)
        return main(list(map(str, arguments))), *capfd.readouterr()

    return command


def done(run, *arguments):
    code, printed, errors = run("list", "--json", *arguments)
    assert code == 0, errors
    return {entry["id"]: entry["done"] for entry in json.loads(printed)}


def zipped(path, files, prefix="", encoding="utf-8", line_end="\n"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            codec = "utf-8-sig" if name.endswith(".py") else encoding
            data = text.replace("−", "-").replace("\n", line_end).encode(codec)
            archive.writestr(prefix + name, data)
    return path


@pytest.mark.parametrize("code", ["en", "es"])
def test_new_writes_a_course_that_is_valid_and_replaces_nothing(run, tmp_path, code):
    assert run("new", "Mi curso.v2", "--lang", code)[0] == 0
    assert run("validate", "Mi curso.v2") == (0, "No problems found.\n", "")
    assert len(done(run, "--course", "Mi curso.v2")) == 2
    assert len([path for path in (tmp_path / "Mi curso.v2").rglob("*") if path.is_file()]) == 5
    assert run("new", "Mi curso.v2")[0] == 2


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("en.md", "", "", "No problems found."),
        ("en.md", "{accuracy", "{acuracy", "en.md:5: “acuracy” matches nothing"),
        ("en.md", "measured =", "advice =", "`groups.useful.measured` is missing"),
        ("tables.py", '"train": TRAIN', '"train": TRAIN.columns', "a `Table` for each name"),
        ("cases.py", ".mean()", ".maen()", "could not be measured: AttributeError"),
        ("cases.py", "[shown, unseen]", "[shown.case]", "a list of `Judged`"),
    ],
)
def test_the_applied_example_in_the_docs(run, tmp_path, file, old, new, said):
    files = files_in("authoring-applied.md") | listing("beat-chance")
    files = edited(files, f"beat_chance/{file}", old, new)
    assert said in run("validate", write(tmp_path / "c", files))[1]


def test_the_example_in_the_docs_is_valid(run, tmp_path):
    assert len(documented()) == 11
    assert run("validate", write(tmp_path / "c", documented()))[:2] == (0, "No problems found.\n")


def test_a_course_is_named_once_and_announced_once(run, tmp_path):
    write(tmp_path / "c", MATTHEWS)
    assert "can hold Python" in run("--course", "c", "list")[2]
    assert run("list", "--course", "c/course.toml")[2].count("can hold Python") == 0
    assert list(done(run)) == NAMES
    assert "roc" in done(run, "--course", "built-in")
    assert "roc" in done(run)


def test_another_course_at_a_remembered_path_is_not_run_unannounced(run, tmp_path):
    done(run, "--course", write(tmp_path / "c", MATTHEWS))
    write(tmp_path / "c", edited(MATTHEWS, "course.toml", "métricas", "otro"))
    assert "mcc" not in done(run)
    assert "can hold Python" in run("list", "--course", "c")[2]


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda c: (c / "mcc/es.md").write_text("+++")])
def test_a_remembered_course_that_fails_locks_nobody_out(run, tmp_path, damage):
    done(run, "--course", write(tmp_path / "c", MATTHEWS))
    damage(tmp_path / "c")
    code, printed, errors = run("list")
    assert (code, "roc-lab" in printed, "cannot be opened" in errors) == (0, True, True)
    assert run("list", "--course", "c")[0] == 2
    write(tmp_path / "c", MATTHEWS)
    assert list(done(run)) == NAMES


def test_own_ids_stay_apart_and_built_in_progress_is_shared(run, tmp_path, home, monkeypatch):
    write(tmp_path / "a", MATTHEWS)
    write(tmp_path / "b", edited(MATTHEWS, "course.toml", "métricas", "otro"))
    write(tmp_path, {"loss.py": answer("zero-one-loss", "loop")})
    done(run, "--course", "a")
    (home / "answers/métricas.mcc.py").write_text(MCC_ANSWER)
    assert run("check", "mcc")[0] == run("check", "zero-one-loss", "loss.py")[0] == 0
    in_b = done(run, "--course", "b")
    assert (in_b["mcc"], in_b["zero-one-loss"], run("check", "mcc")[0]) == (False, True, 1)

    write(tmp_path, {"work.json": run("export")[1]})
    monkeypatch.setenv("CLASIFICA_HOME", str(tmp_path / "other"))
    assert run("import", "work.json")[0] == 0
    assert "mcc" not in done(run)
    assert (done(run, "--course", "a")["mcc"], run("check", "métricas.mcc")[0]) == (True, 0)
    assert not done(run, "--course", "b")["mcc"]


@pytest.mark.parametrize(
    ("prefix", "encoding", "line_end"),
    [
        ("", "utf-8", "\n"),
        ("Mi curso (1)/", "utf-8-sig", "\r\n"),
        ("a/b/", "utf-16", "\r\n"),
        ("curso\\", "cp1252", "\r\n"),
    ],
)
def test_a_zip_as_people_make_it(run, tmp_path, prefix, encoding, line_end):
    files = {normalize("NFD", name): text for name, text in MATTHEWS.items()}
    path = zipped(tmp_path / "c.zip", files, prefix, encoding, line_end)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("__MACOSX/course.toml", b"\0\5")
        archive.writestr(prefix + "mcc/._es.md", b"\0\5")
    assert run("validate", path)[:2] == (0, "No problems found.\n")
    assert "La correlación de Matthews" in run("list", "--course", path)[1]
    path.unlink()
    assert list(done(run)) == NAMES


def test_a_zip_whose_names_are_utf8_without_saying_so(run, tmp_path):
    files = {name.replace("ó", "@@"): text for name, text in MATTHEWS.items()}
    path = zipped(tmp_path / "c.zip", files)
    path.write_bytes(path.read_bytes().replace(b"correlaci@@n", "correlación".encode()))
    assert list(done(run, "--course", path)) == NAMES


def test_a_new_zip_in_the_same_place_is_used(run, tmp_path):
    done(run, "--course", zipped(tmp_path / "c.zip", listing("roc")))
    zipped(tmp_path / "c.zip", listing("roc", "auc"))
    assert list(done(run)) == ["roc", "auc"]


@pytest.mark.parametrize("name", ["../x", "a/../../../../x", "{}/x", "..\\x", "C:x", "a/C:/x"])
def test_a_zip_writes_nothing_outside_its_folder(run, tmp_path, name):
    path = zipped(tmp_path / "c.zip", listing("roc") | {name.format(tmp_path): ""})
    code, _printed, errors = run("list", "--course", path)
    assert (code, "outside its own folder" in errors) == (2, True)
    assert not list(tmp_path.rglob("x"))


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_FILES"])
def test_a_zip_past_a_limit_is_refused_before_it_is_written(run, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(packing, limit, 3)
    assert "at most" in run("list", "--course", zipped(tmp_path / "c.zip", MATTHEWS))[2]
    assert not list(tmp_path.rglob("course.toml"))


def test_half_a_zip(run, tmp_path):
    path = zipped(tmp_path / "c.zip", MATTHEWS)
    path.write_bytes(path.read_bytes()[:500])
    assert "whole zip" in run("list", "--course", path)[2]
    assert run("validate", path)[0] == 1


LESSON, LAB = "errors/en.md", "errors/lab.py"


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "words"),
    [
        ("course.toml", 'id = "stats-101"', "", 1, "`id` is missing"),
        ("course.toml", "stats-101", "a/b", 1, "cannot be an ID"),
        ("course.toml", '"Judging a classifier"', "Judging", 2, "not valid TOML"),
        ("course.toml", '"confusion",', '"confusoin",', 3, "Did you mean confusion?"),
        ("course.toml", '"confusion",', '"errors",', 3, "listed twice"),
        ("course.toml", '"confusion",', "7,", 3, "text in quotes"),
        ("course.toml", ', "error-rate"', "", 3, "is not in `items`"),
        (LESSON, 'title = "Errors"', "title = 3", 2, "text in quotes"),
        (LESSON, "{#lazy}", "{#count}", 16, "Two steps"),
        (LESSON, "- [ ] 1", "- [x] 1", 16, "one right option"),
        (LESSON, "- [x] 0.25", "- [x] a quarter", 26, "not a number"),
        (LESSON, "- [ ] 0.75", "- [ ] 0.250", 26, "cannot be told"),
        (LESSON, "accuracy.\n```", "accuracy.", 26, "to close it"),
        (LESSON, r"\frac{", r"\frak{", 11, "cannot be set"),
        (LESSON, "gets wrong.", "gets wrong." + "\n\nMore." * 12, 8, "rows at 80x24"),
        (LESSON, "gets wrong.", r"gets wrong: $\sigma$.", 8, "as it is typed"),
        (LESSON, "gets wrong.", "gets {{absent:d}}.", 8, "gives no “absent”"),
        (LESSON, "gets wrong.", "\n```plot\nabsent\n```", 10, "absent"),
        (LESSON, "gets wrong.", "\n```python\nprint(1)\n```\n```output\n2\n```", 9, "prints"),
        ("errors/glossary.toml", '"count"', '"absent"', 2, "no step"),
        ("errors/drills.toml", '["error-rate"]', '["absent"]', 2, "no exercise"),
        ("errors/drills.py", "randint(11, 19)", "randint(11)", 5, "TypeError"),
        (LAB, '{"spam": 0.05}', '{"spam": 0.5}', 19, "does not meet"),
        (LAB, "Marker(spam, spam)", "Marker(spam, spam / spam)", 13, "ZeroDivisionError"),
        (LAB, "LAB = LazyFilter", "raise SystemExit", 28, "SystemExit"),
        ("error_rate/cases.py", "def groups(random):", "def groups(random)", 4, "SyntaxError"),
        ("error_rate/solution.py", "len(y_true)", "length", 7, "NameError"),
        ("error_rate/en.md", "# 0.25", "# 0.5", 10, "0.25"),
        ("error_rate/mistakes.py", '("error_rate")', '("error_rate", see="a/b")', 6, "no step"),
    ],
)
def test_validate_names_the_file_and_line(run, tmp_path, file, old, new, line, words):
    write(tmp_path / "c", edited(documented(), file, old, new))
    code, printed, _errors = run("validate", "c")
    assert code == 1
    place = f"{Path('c', file)}:{line}: "
    assert any(row.startswith(place) and words in row for row in printed.split("\n"))


def test_validate_compares_the_languages(run, tmp_path):
    files = documented()
    swapped = files[LESSON].replace("- [ ] 1", "- [x] 1").replace("- [x] 0.1", "- [ ] 0.1")
    write(tmp_path / "c", files | {"errors/es.md": swapped})
    assert "es.md:16: Its blocks, figures or options differ" in run("validate", "c")[1]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("cases.py", "return [Group", "return [] and [Group"), ("mistakes.py", '"error_', '"absent_')],
)
def test_an_exercise_that_cannot_be_graded_gives_no_verdict(run, tmp_path, file, old, new):
    write(tmp_path / "c", edited(documented(), f"error_rate/{file}", old, new))
    code, printed, errors = run("check", "error-rate", "--course", "c")
    assert (code, printed, f"{Path('error_rate', file)}:" in errors) == (2, "", True)
