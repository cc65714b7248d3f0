from sklearn.linear_model import LogisticRegression


def screen(past, new, cost_fp, cost_fn):
    X, y = past[new.columns], past.fraud
    model = LogisticRegression(class_weight="balanced").fit(X, y)
    said = model.predict_proba(new)[:, 1]
    odds = said / (1 - said) * y.mean() / (1 - y.mean())
    p = odds / (1 + odds)
    return p, p * cost_fn >= (1 - p) * cost_fp
