"""`python -m benchmarks.stress [SEED [PART...]]`: the long form of tests/test_stress.py."""

import sys
import tempfile
import traceback
from functools import partial
from pathlib import Path

from coursekit.course.exercise import all_exercises
from coursekit.sandbox.client import Sandbox
from tests.support import kills
from tests.support.fuzzing import READERS, fuzz
from tests.support.odd_python import consult_tutor, odd_answer
from tests.support.stress import ROOM_ROUTES, ROUTES, send_random_input_from

KILLS, FILES_PER_READER, ANSWERS_PER_EXERCISE = 200, 300, 5


def screens(seed):
    """Each part yields the name of a trial, and a function that runs it in an empty folder."""
    for route in ROUTES | ROOM_ROUTES:
        yield route, partial(send_random_input_from, route, f"{route} {seed}")


def saves(seed):
    for kill in (
        kills.kill_while_saving_answers,
        kills.kill_while_saving_versions_reserve_and_courses,
        kills.kill_while_importing_and_copying_a_course,
        kills.kill_while_saving_quizzes_and_votes,
        kills.kill_while_saving_accounts_and_notices,
    ):
        yield kill.__name__, partial(kill, kills=KILLS)


def files(seed):
    for reader in READERS:
        for number in range(FILES_PER_READER):
            yield f"{reader} {seed}-{number}", partial(fuzz, reader, f"{seed}-{number}")


def tutor(seed):
    with Sandbox() as sandbox:

        def consult(exercise_id, seed, _folder):
            consult_tutor(sandbox, exercise_id, odd_answer(exercise_id, seed))

        for id in all_exercises():
            for number in range(ANSWERS_PER_EXERCISE):
                yield f"{id} {seed}-{number}", partial(consult, id, f"{seed}-{number}")


def passes(name, trial):
    with tempfile.TemporaryDirectory() as folder:
        try:
            trial(Path(folder))
        except Exception:
            print(f"{name}: {traceback.format_exc(-8)}", flush=True)
            return False
    return True


PARTS = {part.__name__: part for part in (screens, saves, files, tutor)}
seed, *chosen = sys.argv[1:] or ["0"]
failures = 0
for part in chosen or PARTS:
    results = [passes(name, trial) for name, trial in PARTS[part](seed)]
    failures += results.count(False)
    print(f"{part}: {len(results)} trials, {results.count(False)} of them failed.", flush=True)
sys.exit(bool(failures))
