"""`clasifica grade` on a class's exports, beside `otter run` on one of them with the same cases.

Otter is optional: install otter-grader and ipykernel here, or set OTTER_PYTHON to a Python that
has them and scipy.
"""

import csv
import io
import json
import os
import pickle
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.timing import Row, ms, seconds, side_by_side, versus
from coursekit.course.contents import main_path
from coursekit.course.exercise import Exercise
from coursekit.grading.reference import Trial, reference_for
from tests.support.answers import answer, compared_exercises, correct_answers, slips
from tests.support.marking import export_of
from tests.support.terminal import CLASIFICA

LEARNERS, EXERCISES, REPEATS = 35, 26, 3
_SHARE_WRONG = 0.2
_OTTER_FILE = """
import pickle
from otter.test_files import test_case
from coursekit.compare import mismatch
OK_FORMAT, name = False, "{module}"
GROUPS = pickle.load(open("files/{module}.pickle", "rb"))
"""
_OTTER_GROUP = """
@test_case()
def test_{number}({module}):
    for case, expected, tolerance in GROUPS[{number}]:
        result = case.evaluate(vars({module}))
        assert not (tolerance and mismatch(result, expected, tolerance))
"""


def rows(home: Path) -> Iterator[Row]:
    on_the_path = (e for id, e in compared_exercises().items() if id in main_path())
    exercises, exports, dice = list(on_the_path)[:EXERCISES], home / "exports", Random(0)
    exports.mkdir()
    right = {e.id: dice.choice(correct_answers(e.id)).read_text() for e in exercises}
    (exports / "0.json").write_text(export_of("learner0", right))
    for number in range(1, LEARNERS):
        answers = {exercise.id: _some_answer(exercise.id, dice) for exercise in exercises}
        (exports / f"{number}.json").write_text(export_of(f"learner{number}", answers))

    def grade(*options: str) -> None:
        printed = subprocess.check_output(
            [CLASIFICA, "grade", exports, "--items", *right, *options]
        )
        first = next(csv.DictReader(io.StringIO(printed.decode("utf-8-sig"))))
        assert float(first["total"]) == len(exercises)

    otter = _otter_run(home / "otter", exercises, right)
    trial = otter()
    measures = [partial(seconds, grade), *([] if trial.returncode else [partial(seconds, otter)])]
    ours, *theirs = side_by_side(REPEATS, *measures)
    yield Row(f"`clasifica grade`: {LEARNERS} learners, {len(exercises)} exercises", ms(ours))
    what, name = "The same, for each submission", "`otter run`, same cases"
    if theirs:
        tests = json.loads((home / "otter" / "results.json").read_text())["tests"]
        assert sum(test.get("score", 0) for test in tests) == len(exercises)
        yield versus(what, ours / LEARNERS, name, theirs[0])
    else:
        yield Row(what, ms(ours / LEARNERS), f"{name} did not run: {trial.stderr.splitlines()[-1]}")
    with_feedback = seconds(partial(grade, "--feedback", str(home / "feedback")))
    yield Row("The whole class with `--feedback`, one answer in five wrong", ms(with_feedback))


def _some_answer(exercise_id: str, dice: Random) -> str:
    if dice.random() >= _SHARE_WRONG:
        return dice.choice(correct_answers(exercise_id)).read_text()
    slip = dice.choice(list(slips(exercise_id).values()))
    return answer(exercise_id, slip["answer"], *slip["edits"])


def _for_otter(trial: Trial) -> tuple[object, ...]:
    """Where several results are right, Otter only runs the case, and is spared the comparing."""
    return trial.case, trial.expected, None if trial.group.canonical else trial.group.tolerance


def _otter_run(
    folder: Path, exercises: list[Exercise], answers: dict[str, str]
) -> partial[subprocess.CompletedProcess[str]]:
    """Its submission is the first learner's: a script that imports each answer."""
    folder.mkdir()
    modules = {exercise.id.replace("-", "_"): exercise for exercise in exercises}
    with zipfile.ZipFile(folder / "submission.zip", "w") as submission:
        script = f"import sys\nsys.path.insert(0, 'answers')\nimport {', '.join(modules)}\n"
        submission.writestr("submission.py", script)
        for module, exercise in modules.items():
            submission.writestr(f"answers/{module}.py", answers[exercise.id])
    with zipfile.ZipFile(folder / "autograder.zip", "w") as autograder:
        autograder.writestr("otter_config.json", "{}")
        for module, exercise in modules.items():
            reference = reference_for(exercise)
            groups = [
                [_for_otter(trial) for trial in reference.trials if trial.group is group]
                for group in reference.groups
            ]
            tests = (_OTTER_GROUP.format(number=n, module=module) for n in range(len(groups)))
            text = _OTTER_FILE.format(module=module) + "".join(tests)
            autograder.writestr(f"tests/{module}.py", text)
            autograder.writestr(f"files/files/{module}.pickle", pickle.dumps(groups))
    python = os.environ.get("OTTER_PYTHON", sys.executable)
    return partial(
        subprocess.run,
        [python, "-m", "otter", "run", "--no-logo", "submission.zip"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
