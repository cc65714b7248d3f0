"""Array types, and the input checks that the rest of the engine shares."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]
Labels = NDArray[Any]


def finite(values: ArrayLike, name: str, ndim: int) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    if array.ndim != ndim or array.size == 0:
        raise ValueError(f"{name} must be a non-empty {ndim}-D array, not shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def probabilities(values: ArrayLike, name: str) -> Floats:
    array = np.asarray(values, dtype=np.float64)
    if not ((array >= 0) & (array <= 1)).all():
        raise ValueError(f"{name} must lie in the range from 0 to 1, and cannot be NaN")
    return array


def labels(values: ArrayLike, name: str, rows: int) -> Labels:
    array = np.asarray(values)
    if array.shape != (rows,):
        raise ValueError(f"{name} must hold {rows} labels, one per row, not shape {array.shape}")
    if (array != array).any():
        raise ValueError(f"{name} contains NaN")
    return array


def positives(values: ArrayLike, name: str, rows: int) -> NDArray[np.bool_]:
    """Which of the 0/1 labels are 1."""
    array = labels(values, name, rows)
    is_one: NDArray[np.bool_] = array == 1
    if not (is_one | (array == 0)).all():
        raise ValueError(f"{name} must hold only 0 and 1")
    return is_one
