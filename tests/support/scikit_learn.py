from sklearn.linear_model import LogisticRegression


def logistic_regression(l2, **settings):
    """Version 1.10 replaces C with alpha, and 1.8 warns if C is infinite."""
    if hasattr(LogisticRegression(), "alpha"):
        return LogisticRegression(alpha=l2, **settings)
    return LogisticRegression(C=1 / (l2 or 1e-30), **settings)
