import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def tutoring_effect(students):
    X = students[["tutored", "mark", "school"]]
    X = pd.get_dummies(X, drop_first=True).to_numpy(float)
    model = LogisticRegression().fit(X, students.passed)
    p = model.predict_proba(X)[:, 1]
    rows = np.column_stack([X, np.ones(len(X))])
    error = np.linalg.inv(rows.T * p * (1 - p) @ rows)[0, 0] ** 0.5
    beta, margin = model.coef_[0, 0], 1.96 * error
    return np.exp(beta), np.exp(beta - margin), np.exp(beta + margin)
