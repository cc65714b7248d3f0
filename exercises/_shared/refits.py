"""Cases in which a model was fitted before, for any naive Bayes exercise."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit.authoring.cases import Case

Problem = tuple[ArrayLike, ArrayLike, ArrayLike]
"""X, y and X_new."""

# The old model is used too, so that whatever it remembers from predicting shows as well.
AGAIN = "model.fit(X_old, y_old); model.predict_proba(X_old); model.fit(X, y); "
BESIDE = "model.fit(X, y); type(model)({}).fit(X_old, y_old); "
PROBA, PREDICT = "model.predict_proba(X_new)", "model.predict(X_new)"
# Parameters of the wrong shape break in too many ways to name. Another subject keeps these
# cases out of the evidence for the mistakes that can be named.
RESHAPED = f"np.array({PROBA})"


def refits(
    ask: Callable[[str, Problem], Case],
    by_hand: Problem,
    generated: Callable[[Sequence[Any], int], Problem],
    arguments: str = "",
) -> list[Case]:
    """The old data differs in every value learned from it, then in its labels, then in shape.

    `by_hand` has the classes 0 and 1, of unequal size. `generated` takes labels and a width.
    """

    def after(old: Problem, code: str, problem: Problem) -> Case:
        new = ask(code, problem)
        X_old = np.array(old[0], new.inputs["X"].dtype)
        return Case(new.code, {"X_old": X_old, "y_old": np.array(old[1]), **new.inputs})

    X, y, X_new = map(np.array, by_hand)
    X, X_new = X[:, :2], X_new[:, :2]  # Two tables must fit where one did.
    swapped: Problem = np.roll(X, 1, axis=0)[:5], 1 - y[:5], X_new
    renamed: Problem = swapped[0], 2 - y[:5], X_new
    one_query: Problem = X, y, X_new[:1]
    return [
        after(swapped, AGAIN + PROBA, one_query),
        after(renamed, AGAIN + PROBA, one_query),
        after(renamed, AGAIN + PREDICT, (X, y, X_new)),
        after(generated([0, 1], 2), AGAIN + PROBA, generated([0, 1], 2)),
        after(generated([0, 1, 2], 3), AGAIN + RESHAPED, generated([0, 1], 2)),
        after(generated([0, 1], 2), AGAIN + RESHAPED, generated([0, 1, 2], 3)),
        after(swapped, BESIDE.format(arguments) + RESHAPED, (X, y, X_new)),
    ]
