from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline


def leaky(visits, new):  # given
    """Your colleague's version. Copy it below, and mend it."""
    columns = visits.columns.drop(["patient", "ill"])
    y = visits["ill"]
    best = SelectKBest(k=10).fit(visits[columns], y)
    X = best.transform(visits[columns])
    X_new = best.transform(new[columns])
    model = LogisticRegression()
    folds = KFold(5, shuffle=True, random_state=0)
    p = cross_val_predict(model, X, y, cv=folds, method="predict_proba")
    return p[:, 1], model.fit(X, y).predict_proba(X_new)[:, 1]


def assess(visits, new):
    """P(ill) for each visit when held out, and for each new patient."""
    # Prescriptions are written after the diagnosis.
    columns = visits.columns.drop(["patient", "prescriptions", "ill"])
    X, y = visits[columns], visits["ill"]
    # In a pipeline, the columns are chosen again within each fold.
    model = make_pipeline(SelectKBest(k=10), LogisticRegression())
    # All the visits of a patient fall in the same fold.
    p = cross_val_predict(
        model, X, y, cv=GroupKFold(5), groups=visits["patient"],
        method="predict_proba",
    )
    return p[:, 1], model.fit(X, y).predict_proba(new[columns])[:, 1]


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    visits, new = load_visits(), load_new()
    print(visits.sort_values("patient").iloc[:4, [0, 1, 2, -2, -1]])
    for version in (leaky, assess):
        held_out, p_new = version(visits, new)
        auc = roc_auc_score(visits["ill"], held_out)
        print(version.__name__, "AUC", round(auc, 3))
