"""Labels with chosen confusion counts, for the exercises of the confusion lesson."""

import numpy as np
from numpy.random import Generator

from engine.arrays import Counts


def labelled(random: Generator, *, tn: int, fp: int, fn: int, tp: int) -> dict[str, Counts]:
    """`y_true` and `y_pred`, in a shuffled order."""
    cells = random.permutation(np.repeat(np.arange(4), [tn, fp, fn, tp]))
    return {"y_true": cells // 2, "y_pred": cells % 2}


def untidy(random: Generator, *empty: str) -> dict[str, Counts]:
    """Four different counts, so that no cell can pass for another. Only those named are 0."""
    counts = (random.choice(30, size=4, replace=False) + 2).tolist()
    cells = dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True))
    return labelled(random, **cells | dict.fromkeys(empty, 0))


def without_catches(random: Generator) -> list[dict[str, Counts]]:
    """Nothing flagged, nothing positive, neither, and then both but never together."""
    return [
        labelled(random, tn=1, fp=0, fn=2, tp=0),
        labelled(random, tn=2, fp=1, fn=0, tp=0),
        labelled(random, tn=4, fp=0, fn=0, tp=0),
        labelled(random, tn=1, fp=1, fn=2, tp=0),
        untidy(random, "tp"),
        untidy(random, "tp", "fp"),
    ]
