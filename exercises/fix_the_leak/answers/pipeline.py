from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline


def assess(visits, new):
    X, y = visits.drop(columns=["patient", "prescriptions", "ill"]), visits.ill
    model = make_pipeline(SelectKBest(k=10), LogisticRegression())
    folds = list(GroupKFold(5).split(X, y, visits.patient))
    held_out = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    return held_out, model.fit(X, y).predict_proba(new[X.columns])[:, 1]
