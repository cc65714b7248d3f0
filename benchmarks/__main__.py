"""Prints the table in docs/performance.md."""

import os
import tempfile
from itertools import chain
from pathlib import Path

from benchmarks import engine, interface

with tempfile.TemporaryDirectory() as home:
    os.environ["CLASIFICA_HOME"] = home
    print("| What | Clasifica | Baseline |\n|---|---|---|")
    for row in chain(interface.rows(Path(home)), engine.rows()):
        print("|", " | ".join(row), "|", flush=True)
