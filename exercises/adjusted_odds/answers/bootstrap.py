import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def tutoring_effect(students):
    X = pd.get_dummies(students[["tutored", "mark", "school"]]).to_numpy(float)
    y, random = students["passed"].to_numpy(), np.random.default_rng(0)

    def ratio(rows):
        return np.exp(
            LogisticRegression(solver="newton-cholesky").fit(X[rows], y[rows]).coef_[0, 0]
        )

    ratios = [ratio(random.integers(len(y), size=len(y))) for _ in range(100)]
    return [ratio(np.arange(len(y))), *np.percentile(ratios, [2.5, 97.5])]
