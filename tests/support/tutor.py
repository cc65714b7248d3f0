from pathlib import Path
from textwrap import dedent

from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.tutor.tutor import Tutor

MARK = "  # <-"


def tutor_for(sandbox, exercise_id, source, path=Path("/answer.py")):
    """Of a check, or of a run if there is no exercise."""
    data = dedent(source).replace(MARK, "").encode()
    if exercise_id is None:
        return Tutor(Attempt.run(sandbox, data, path))
    return Tutor(Attempt.check(sandbox, all_exercises()[exercise_id], data, path))


def marked_lines(source):
    return {number for number, line in enumerate(source.split("\n"), 1) if line.endswith(MARK)}


GAUSSIAN = """import numpy as np
class GaussianNB:
    def fit(self, X, y):
        self.names = sorted(set(y))
        parts = [X[y == name] for name in self.names]
        self.weight = np.array([len(part) / len(X) for part in parts])
        self.middle = np.array([part.mean(axis=0) for part in parts])
        self.width = np.array([part.var(axis=0) for part in parts]) + 1e-9
    def predict_proba(self, X):
        drop = (X[:, None] - self.middle) ** 2 / (2 * self.width)
        peak = -np.log(2 * np.pi * self.width) / 2
        total = np.log(self.weight) + (peak - drop).sum(axis=2)
        raised = np.exp(total - total.max(axis=1, keepdims=True))
        return raised / raised.sum(axis=1, keepdims=True)
    def predict(self, X):
        return [self.names[k] for k in self.predict_proba(X).argmax(axis=1)]
"""


def gaussian(*edits):
    """The right answer above with these (old, new) edits, and their lines marked."""
    lines = GAUSSIAN.split("\n")
    for old, new in edits:
        row = next(row for row, line in enumerate(lines) if old in line)
        lines[row] = lines[row].replace(old, new) + MARK
    return "\n".join(lines)
