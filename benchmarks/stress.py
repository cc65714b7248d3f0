"""`python -m benchmarks.stress [SEED]`: random input on every screen, and 200 kills."""

import sys
import tempfile
from pathlib import Path

from tests.support.stress import ROUTES, kill_during_saves, send_random_input_from

seed, crashes = (sys.argv[1:] or ["0"])[0], 0
for route in ROUTES:
    with tempfile.TemporaryDirectory() as home:
        try:
            send_random_input_from(route, f"{route} {seed}", Path(home))
        except AssertionError as error:
            crashes += 1
            print(f"{route}: {error}", flush=True)
print(f"{len(ROUTES)} runs of random input, {crashes} of them failed.")
with tempfile.TemporaryDirectory() as home:
    kill_during_saves(Path(home), 200)
print("200 kills during saves lost and damaged nothing.")
sys.exit(bool(crashes))
