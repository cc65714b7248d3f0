"""`clasifica evaluate` beside a script with pandas and scikit-learn, each as a whole process."""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import Row, ms, seconds, side_by_side, versus
from own_data.reading.source import MOST_BYTES
from own_data.saving.folder import SCRIPT_FILE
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
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
REPEATS = 5
FIT_REPEATS = 2
CITIES = ['"Lima, Peru"', '"Quito, Ecuador"', '"Cali, Colombia"', "Salta"]


def rows(home: Path) -> Iterator[Row]:
    path = home / "data.csv"
    for size in (100_000, 300_000, 1_000_000):
        yield _scored(path, size)
    for size, width in ((1000, 10), (100_000, 10), (1_000_000, 10)):
        yield from _fitted(path, size, width)
    for size, width in ((100, 1000), (5000, 500), (2000, 1000)):
        yield from _fitted(path, size, width)
    yield from _fitted(path, 1_000_000, 10, is_rounded=False)
    yield from _fitted(path, 300_000, 10, has_cities=True)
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


def _fitted(
    path: Path, size: int, width: int, *, is_rounded: bool = True, has_cities: bool = False
) -> Iterator[Row]:
    random = np.random.default_rng(size)
    X, what = random.normal(size=(width, size)), f"{size:,} rows of {width:,} features"
    if is_rounded:
        X = X.round(4)
    else:
        what += " with 17 digits"
    y = (X[:3].sum(axis=0) + random.logistic(size=size) > 0).astype(int)
    columns = {"label": y} | {f"x{n}": values for n, values in enumerate(X)}
    if has_cities:
        columns["city"] = random.choice(CITIES, size)
        what += " and quoted commas"
    _write(path, ",".join(columns), list(columns.values()))
    yield from _beside_its_script(path, what)


def _beside_its_script(path: Path, what: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        subprocess.run(_evaluate(path, "--save", folder), check=True, capture_output=True)
        commands = _evaluate(path), [sys.executable, str(Path(folder, SCRIPT_FILE))]
        # Saving was the warm-up. The two take turns, so that a busy spell slows them alike.
        rounds = [list(map(_seconds_and_megabytes, commands)) for _ in range(FIT_REPEATS)]
    (ours, our_peak), (theirs, peak) = np.median(rounds, axis=0)
    yield versus(f"Fit and evaluate {what}", ours, "the saved script", theirs)
    yield Row(f"Peak memory, {what}", f"{our_peak:.0f} MB", f"the saved script: {peak:.0f} MB")


def _seconds_and_megabytes(command: list[str]) -> tuple[float, float]:
    """Through a small process: a child begins with its parent's peak, and this one's is large."""
    duration, peak = subprocess.check_output([sys.executable, "-c", MEASURE, *command]).split()
    return float(duration), int(peak) * (1 if sys.platform == "darwin" else 1024) / 10**6
