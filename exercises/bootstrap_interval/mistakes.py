from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.authoring.cases import Mistakes
from engine.arrays import Counts, Floats

MISTAKES = Mistakes()
Step = Callable[..., Any]
Metric = Callable[[Counts, Floats], float]


@MISTAKES.swap("percentile_interval", see="uncertainty/bootstrap")
def whole_tail_each_side(right: Step, values: Floats, level: float) -> Any:
    return np.quantile(values, [1 - level, level])


@MISTAKES.swap("percentile_interval", see="uncertainty/bootstrap")
def shares_as_percentages(right: Step, values: Floats, level: float) -> Any:
    return np.percentile(values, [(1 - level) / 2, (1 + level) / 2])


@MISTAKES.swap("percentile_interval", see="uncertainty/bootstrap")
def always_95(right: Step, values: Floats, level: float) -> Any:
    return right(values, 0.95)


@MISTAKES.swap("bootstrap_interval", see="uncertainty/resample")
def without_replacement(right: Step, metric: Metric, y: Counts, p: Floats, **_options: Any) -> Any:
    return [metric(y, p)] * 2


@MISTAKES.swap("bootstrap_interval", see="uncertainty/resample")
def same_resample(right: Step, metric: Metric, y: Counts, p: Floats, **options: Any) -> Any:
    return right(metric, y, p, **options | {"resamples": 1})


@MISTAKES.swap("bootstrap_interval", see="uncertainty/resample")
def labels_left_behind(right: Step, metric: Metric, y: Counts, p: Floats, **options: Any) -> Any:
    return right(lambda _drawn, scores: metric(y, scores), y, p, **options)


@MISTAKES.swap("bootstrap_interval", see="uncertainty/resample")
def drawn_apart(right: Step, metric: Metric, y: Counts, p: Floats, **options: Any) -> Any:
    random = np.random.default_rng(options["seed"])

    def on_its_own_draws(*_drawn: Any) -> float:
        return metric(random.choice(y, len(y)), random.choice(p, len(p)))

    return right(on_its_own_draws, y, p, **options)


@MISTAKES.swap("bootstrap_interval", see="uncertainty/bootstrap")
def level_not_passed(right: Step, metric: Metric, y: Counts, p: Floats, **options: Any) -> Any:
    return right(metric, y, p, **options | {"level": 0.95})
