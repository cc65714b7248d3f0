import numpy as np
import pandas as pd


def tutoring_effect(students):
    logs, weights = [], []
    for _, group in students.groupby(["school", pd.qcut(students["mark"], 8)], observed=True):
        cells = np.bincount(2 * group["tutored"] + group["passed"], minlength=4) + 0.5
        logs.append(np.log(cells) @ [1, -1, -1, 1])
        weights.append(1 / np.sum(1 / cells))
    beta, error = np.average(logs, weights=weights), sum(weights) ** -0.5
    return np.exp(beta + np.array([0, -1.96, 1.96]) * error)
