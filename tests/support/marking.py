"""Exports to mark, and the sheet that comes back. The benchmark uses this too."""

import csv
import io
import subprocess
from pathlib import Path

from classroom.learner.home import answer_path
from classroom.learner.merging import blank_tables
from classroom.learner.transfer import Export
from tests.support.terminal import CLASIFICA


def export_of(name, answers, *, files=(), done=(), language=None, at=None):
    texts = {answer_path(Path(), id).as_posix(): text for id, text in answers.items()}
    texts |= {f"answers/{file}": text for file, text in dict(files).items()}
    tables = blank_tables()
    for item in done:
        row = {"item": item, "step": None, "hints": 0, "asked_for_solution": 0, "done": 1}
        tables["progress"].append(row)
    if language:
        tables["settings"].append({"key": "language", "value": language})
    if at:
        row = {"exercise": "sigmoid", "status": "failed", "mistakes": "[]", "at": at}
        tables["attempts"].append(row)
    return Export({file: text.encode() for file, text in texts.items()}, tables, {}, name).as_json()


def rows_of(sheet):
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))


def grade(*arguments):
    """The installed command's rows, by learner."""
    result = subprocess.run([CLASIFICA, "grade", *arguments], capture_output=True, input=b"")
    assert result.returncode == 0, result.stderr
    return {row["learner"]: row for row in rows_of(result.stdout)}
