from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def assess(visits, new):
    patients = visits.groupby("patient").mean()
    X, y = patients.filter(regex=r"^m\d"), patients["ill"].astype(int)
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.1))
    p = cross_val_predict(model, X, y, cv=10, method="predict_proba")[:, 1]
    held_out = visits["patient"].map(dict(zip(patients.index, p, strict=True)))
    return held_out, model.fit(X, y).predict_proba(new[X.columns])[:, 1:]
