"""`clasifica evaluate` beside a script with pandas and scikit-learn, each as a whole process."""

import json
import math
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, ms, seconds, side_by_side, versus
from own_data.reading.source import MOST_BYTES
from tests.support.terminal import CLASIFICA

SCRIPT = """
import json, sys
import pandas
from sklearn import metrics

table = pandas.read_csv(sys.argv[1])
y, p = table["label"].to_numpy(), table["score"].to_numpy()
precision, recall, f1, _ = metrics.precision_recall_fscore_support(y, p >= 0.5, average="binary")
print(json.dumps({
    "rows": len(y), "auc": metrics.roc_auc_score(y, p), "brier": metrics.brier_score_loss(y, p),
    "log_loss": metrics.log_loss(y, p), "accuracy": metrics.accuracy_score(y, p >= 0.5),
    "precision": precision, "recall": recall, "f1": f1,
}))
"""
REPEATS = 5


def rows(home: Path) -> Iterator[Row]:
    path = home / "data.csv"
    for size in (100_000, 300_000, 1_000_000):
        yield _scored(path, size)
    for size in (100_000, 1_000_000):
        yield _fitted(path, size)
    os.truncate(path, MOST_BYTES + 1)
    refuse = partial(subprocess.run, _evaluate(path), capture_output=True)
    assert refuse().returncode == 2
    (duration,) = side_by_side(REPEATS, partial(seconds, refuse))
    yield Row("Refuse a file past the limit", ms(duration))


def _evaluate(path: Path, *options: str) -> list[str]:
    return [CLASIFICA, "evaluate", str(path), "--label", "label", "--json", *options]


def _write(path: Path, header: str, columns: list[np.ndarray]) -> None:
    lines = zip(*(map(str, column.tolist()) for column in columns), strict=True)
    path.write_text("\n".join([header, *map(",".join, lines), ""]))


def _scored(path: Path, size: int) -> Row:
    random = np.random.default_rng(size)
    p = random.random(size)
    _write(path, "id,label,score", [np.arange(size), (random.random(size) < p).astype(int), p])
    commands = _evaluate(path, "--score", "score"), [sys.executable, "-c", SCRIPT, str(path)]
    runs = [partial(subprocess.check_output, command) for command in commands]
    found, expected = (json.loads(run()) for run in runs)
    assert all(math.isclose(found[key], value) for key, value in expected.items())
    ours, theirs = side_by_side(REPEATS, *(partial(seconds, run) for run in runs))
    return versus(f"Evaluate {size:,} scored rows", ours, "pandas and scikit-learn", theirs)


def _fitted(path: Path, size: int) -> Row:
    random = np.random.default_rng(size)
    X = random.normal(size=(10, size)).round(4)
    y = (X[:3].sum(axis=0) + random.logistic(size=size) > 0).astype(int)
    _write(path, ",".join(["label", *"abcdefghij"]), [y, *X])
    run = partial(subprocess.check_output, _evaluate(path))
    (duration,) = side_by_side(1, partial(seconds, run))
    return Row(f"Fit and evaluate {size:,} rows of 10 features", ms(duration))
