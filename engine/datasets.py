"""The course's data sets, stored as arrays so that loading one does not need scikit-learn.

`engine.recipes` says how each was made.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.arrays import Counts, Floats

FOLDER = Path(__file__).parent / "data"


class Split(NamedTuple):
    X_train: Floats
    X_test: Floats
    y_train: Counts
    y_test: Counts


@cache
def load(name: str) -> Split:
    with np.load(FOLDER / f"{name}.npz") as stored:
        split = Split(**stored)
    for array in split:
        array.setflags(write=False)  # Every caller shares the cached arrays.
    return split
