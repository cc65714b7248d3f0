"""An instructor's exercise: the one in docs/authoring.md, and ways of getting it wrong."""

import pytest

from coursekit.course.exercise import Exercise
from coursekit.course.folder import Folder
from coursekit.grading.attempt import Attempt
from coursekit.validation.exercise import exercise_problems

FILES = {
    "en.md": """+++
title = "Error rate"
+++

Write **`error_rate(y_true, y_pred)`**: the share of the labels that differ.

```python
y = np.array([1, 0, 1])  # three labels
error_rate(y, np.array([1, 0, 0]))  # 0.33
```
""",
    "solution.py": '''import numpy as np


def error_rate(y_true, y_pred):
    """The share of the labels that differ."""
    errors = np.sum(y_true != y_pred)
    return errors / len(y_true)
''',
    "cases.py": """from coursekit.authoring.cases import Group, case


def groups(random):
    def ask(size):
        y_true, y_pred = random.integers(0, 2, (2, size))
        return case("error_rate(y_true, y_pred)", y_true=y_true, y_pred=y_pred)

    return [Group("small", [ask(4), ask(5)]), Group("large", [ask(50), ask(99)])]
""",
}
MISTAKES = """from coursekit.authoring.cases import Mistakes

MISTAKES = Mistakes()


@MISTAKES.swap("error_rate")
def accuracy_instead(right, y_true, y_pred):
    return 1 - right(y_true, y_pred)
"""
SUPPLY = "as np\nfrom confusion_counts import confusion_counts  # supplied\n"


def front(text):
    return "en.md", 'rate"\n', f'rate"\n{text}\n'


@pytest.fixture
def make(tmp_path):
    def exercise(*edits):
        folder, files = tmp_path / "error_rate", dict(FILES)
        folder.mkdir()
        for name, old, new in edits:
            assert old in files.get(name, "")
            files[name] = files.get(name, "").replace(old, new, 1)
        for name, text in files.items():
            (folder / name).write_text(text)
        return Exercise(Folder(folder, "mine.error-rate"))

    return exercise


def test_three_files_in_one_language_are_enough(make, sandbox, language):
    exercise = make()
    assert list(exercise_problems(exercise, sandbox)) == []
    verdict = Attempt.check(sandbox, exercise, b"error_rate = lambda a, b: 0", exercise.folder.path)
    assert [(m.name, m.passed) for m in verdict.marks()] == [("small", False), ("large", False)]
    assert verdict.verdict().status == "failed"


def test_a_mistake_swaps_a_step_of_a_solution_that_is_supplied_another(make, sandbox, tmp_path):
    exercise = make(
        ("solution.py", "as np\n", SUPPLY),
        ("solution.py", "np.sum(y_true != y_pred)", "sum(confusion_counts(y_true, y_pred)[1:3])"),
        ("mistakes.py", "", MISTAKES),
        front('mistakes.accuracy-instead = "You count those that agree."'),
    )
    assert list(exercise_problems(exercise, sandbox)) == []
    source = b"def error_rate(a, b):\n    return (a == b).mean()"
    verdict = Attempt.check(sandbox, exercise, source, tmp_path / "a.py").verdict()
    assert "You count those that agree." in verdict.summary
    assert verdict.lesson_steps == []


@pytest.mark.parametrize(
    ("edit", "place", "words"),
    [
        (("en.md", "0.33", "0.34"), "en.md:9", "gives 0.333"),
        (("en.md", "error_rate(y,", "rate(y,"), "en.md:9", "NameError"),
        (("en.md", "title", "summary"), "en.md:1", "`title` is missing"),
        (front('hint = ["a"]'), "en.md:3", "Did you mean “hints”?"),
        (front("hints = [3]"), "en.md:3", "A hint is text"),
        (front('hints = [{ about = "smal", text = "a" }]'), "en.md:3", "“small”?"),
        (front('[stages]\nerror = "a"'), "en.md:4", "“errors”?"),
        (front("[stages]\nerrors = 1"), "en.md:4", "text in quotes"),
        (front('[groups.big]\nname = "a"'), "en.md:3", "“big” matches nothing"),
        (front('[groups.large]\nnome = "a"'), "en.md:4", "“name”?"),
        (front('[comments]\n"The share of the labels." = "a"'), "en.md:4", "that differ.”?"),
        (front('picture = "a"'), "cases.py:1", "`PICTURE` is missing"),
        (("solution.py", "errors /", "errors / /"), "solution.py:7", "SyntaxError"),
        (("solution.py", "errors /", "eros /"), "solution.py:7", "NameError"),
        (("solution.py", "y_pred):", "y_pred):  # given"), "solution.py:1", "already passes"),
        (("solution.py", "differ.", "differ." * 9), "solution.py:5", "wider"),
        (("solution.py", "as np\n", SUPPLY.replace("ts i", "t i")), "solution.py:2", "to supply"),
        (("solution.py", "_true)\n", "_true)\nerror_rate([1], [1])\n"), "solution.py:8", "before"),
        (("cases.py", '"large"', '"small"'), "cases.py:9", "Two groups"),
        (("cases.py", "[ask(4), ask(5)]", "ask(4)"), "cases.py:4", "a list of `case"),
        (("cases.py", "def groups", "def group"), "cases.py:1", "`groups` is missing"),
        (("cases.py", "def ask", "REFERENCE = 1 / 0\n    def ask"), "cases.py:5", "ZeroDivision"),
        (("mistakes.py", "", MISTAKES), "en.md:1", "`mistakes.accuracy-instead` is missing"),
        (("mistakes.py", "", MISTAKES.replace("_rate", "s")), "mistakes.py:7", "`errors` to swap"),
        (("mistakes.py", "", "# To do."), "mistakes.py:1", "`MISTAKES` is missing"),
    ],
)
def test_a_problem_is_told_with_its_file_and_line(make, sandbox, edit, place, words):
    (problem,) = exercise_problems(make(edit), sandbox)
    assert f"{problem.path.name}:{problem.line}" == place
    assert words in problem.message


def test_a_solution_that_differs_from_the_reference_does_not_pass(make, sandbox):
    right = "def error_rate(a, b):\n    return (a == b).mean()\n"
    exercise = make(
        ("right.py", "", right), ("cases.py", "\n", "\nfrom . import right as REFERENCE\n")
    )
    (problem,) = exercise_problems(exercise, sandbox)
    assert problem.path.name == "solution.py"
    assert problem.message.startswith("The solution does not pass")


def test_a_dict_cannot_be_compared(make, sandbox):
    exercise = make(("cases.py", '"error_rate(y_true, y_pred)"', '"dict(a=error_rate(y_true, 1))"'))
    (problem,) = exercise_problems(exercise, sandbox)
    assert (problem.line, "must give a number" in problem.message) == (7, True)
