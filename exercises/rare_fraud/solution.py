from sklearn.linear_model import LogisticRegression


def screen(past, new, cost_fp, cost_fn):
    """For each new payment: P(fraud), and 1 to flag it or 0 to pass it."""
    X, y = past.drop(columns="fraud"), past["fraud"]
    # With no weights or resampling, the probabilities stay true.
    model = LogisticRegression().fit(X, y)
    p = model.predict_proba(new)[:, 1]
    threshold = cost_fp / (cost_fp + cost_fn)
    return p, (p >= threshold).astype(int)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    past, new = load_past(), load_new()
    print(past.groupby("fraud").mean().round(2))
    p, flagged = screen(past, new, cost_fp=2, cost_fn=60)
    print(p.sum().round(), flagged.sum())
