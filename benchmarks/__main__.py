"""Prints the table in docs/performance.md."""

import argparse
import compileall
import importlib
import os
import tempfile
from pathlib import Path

# Each is a module with `rows(home)`. The engine is last: its imports would slow every fork.
SECTIONS = [
    "launch",
    "opening",
    "keys",
    "figures",
    "bandwidth",
    "checks",
    "diagnosis",
    "tutor",
    "debugger",
    "libraries",
    "memory",
    "evaluate",
    "workshop",
    "marking",
    "engine",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
chosen = parser.parse_args().sections or SECTIONS
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"no section is called {min(unknown)}")

# pip compiles what it installs, baselines included. A checkout may have no bytecode.
for package in ("engine", "coursekit", "exercises", "lessons", "own_data", "classroom", "tui"):
    compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)

print("| What | Clasifica | Baseline |\n|---|---|---|")
for section in chosen:
    with tempfile.TemporaryDirectory() as home:
        os.environ["CLASIFICA_HOME"] = home
        for row in importlib.import_module(f"benchmarks.{section}").rows(Path(home)):
            print("|", " | ".join(row), "|", flush=True)
