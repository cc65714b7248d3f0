"""Names for the figures that a lesson's text quotes."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats

Figures = Iterator[tuple[str, float]]


def numbered(name: str, array: Floats) -> Figures:
    """An array's entries as name0, name1… or name00, name01…"""
    for index, value in np.ndenumerate(array):
        yield name + "".join(map(str, index)), value
