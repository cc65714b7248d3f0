import math
from collections.abc import Callable

import numpy as np

from coursekit.authoring.cases import LOG_OF_ZERO, Mistakes
from engine.arrays import Counts, Floats
from engine.losses import CLIP

MISTAKES = Mistakes()
Loss = Callable[[Counts, Floats], float]
surprise_step = MISTAKES.swap("log_loss", see="losses/surprise")
formula_step = MISTAKES.swap("log_loss", see="losses/log-loss")
clip_step = MISTAKES.swap("log_loss", see="losses/clip", raises=LOG_OF_ZERO)


def _given(y: Counts, p: Floats, low: float = CLIP, high: float = 1 - CLIP) -> Floats:
    """The probability given to what happened, after clipping."""
    p = np.clip(p, low, high)
    return np.where(y, p, 1 - p)


def _clipped_to(low: float, high: float, y: Counts, p: Floats) -> float:
    return float(-np.log(_given(y, p, low, high)).mean())


@MISTAKES.swap("log_loss", see="losses/log-loss", raises="truth value of an|to Python scalars")
def array_as_number(right: Loss, y: Counts, p: Floats) -> float:
    return -math.log(_given(y, p))


@formula_step
def not_averaged(right: Loss, y: Counts, p: Floats) -> Floats:
    return -np.log(_given(y, p))


@formula_step
def class_zero_free(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, np.where(y, p, 0))


@formula_step
def minus_on_one_term(right: Loss, y: Counts, p: Floats) -> float:
    return float(np.mean(np.where(y, -1, 1) * np.log(_given(y, p))))


@formula_step
def complement_outside_log(right: Loss, y: Counts, p: Floats) -> float:
    return float(-np.mean(np.where(y, np.log(p), 1 - np.log(p))))


@formula_step
def log_of_mean(right: Loss, y: Counts, p: Floats) -> float:
    return -math.log(_given(y, p).mean())


@formula_step
def roles_swapped(right: Loss, y: Counts, p: Floats) -> float:
    labels = np.clip(y, CLIP, 1 - CLIP)
    return float(-np.mean(p * np.log(labels) + (1 - p) * np.log(1 - labels)))


@clip_step
def no_clip(right: Loss, y: Counts, p: Floats) -> float:
    return _clipped_to(0, 1, y, p)


@clip_step
def top_not_clipped(right: Loss, y: Counts, p: Floats) -> float:
    return _clipped_to(CLIP, 1, y, p)


@clip_step
def bottom_not_clipped(right: Loss, y: Counts, p: Floats) -> float:
    return _clipped_to(0, 1 - CLIP, y, p)


@clip_step
def margin_too_large(right: Loss, y: Counts, p: Floats) -> float:
    return _clipped_to(1e-7, 1 - 1e-7, y, p)


@clip_step
def margin_too_small(right: Loss, y: Counts, p: Floats) -> float:
    return _clipped_to(1e-16, 1 - 1e-16, y, p)


@clip_step
def margin_lost(right: Loss, y: Counts, p: Floats) -> float:
    return _clipped_to(1e-17, 1 - 1e-17, y, p)


@surprise_step
def wrong_class(right: Loss, y: Counts, p: Floats) -> float:
    return right(1 - y, p)


@surprise_step
def label_ignored(right: Loss, y: Counts, p: Floats) -> float:
    return right(np.ones_like(y), p)


@surprise_step
def sign_missing(right: Loss, y: Counts, p: Floats) -> float:
    return -right(y, p)


@formula_step
def sum_not_mean(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, p) * len(y)


@surprise_step
def base_two(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, p) / math.log(2)


@surprise_step
def base_ten(right: Loss, y: Counts, p: Floats) -> float:
    return right(y, p) / math.log(10)
