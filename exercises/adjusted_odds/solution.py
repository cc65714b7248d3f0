import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression


def fit(X, y):  # given
    """Coefficients and standard errors by column name, with no penalty."""
    has_alpha = "alpha" in dir(LogisticRegression())
    off = {"alpha": 0} if has_alpha else {"C": 1e9}
    model = LogisticRegression(**off, max_iter=1000).fit(X, y)
    p = model.predict_proba(X)[:, 1]
    # The more sharply the loss curves, the surer the coefficients.
    rows = np.column_stack([np.ones(len(X)), X]).astype(float)
    curvature = rows.T * (p * (1 - p)) @ rows
    errors = np.sqrt(np.diag(np.linalg.pinv(curvature, 1e-12)))[1:]
    return dict(zip(X, model.coef_[0])), dict(zip(X, errors))


def tutoring_effect(students):
    """(ratio, low, high): the adjusted odds ratio and its interval."""
    # Homework comes after tutoring: it is a mediator, and stays out.
    columns = students[["tutored", "mark", "school"]]
    X = pd.get_dummies(columns, drop_first=True, dtype=float)
    betas, errors = fit(X, students["passed"])
    beta, margin = betas["tutored"], 1.96 * errors["tutored"]
    return np.exp(beta), np.exp(beta - margin), np.exp(beta + margin)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    students = load_students()
    print(students.groupby("school")[["tutored", "passed"]].mean())
    print(fit(students[["tutored"]], students["passed"]))
    print(np.round(tutoring_effect(students), 2))
