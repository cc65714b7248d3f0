import pandas as pd
from sklearn.isotonic import IsotonicRegression
from sklearn.naive_bayes import GaussianNB


def screen(past, new, cost_fp, cost_fn):
    train, held_out = past.iloc[::2], past.iloc[1::2]
    frauds = train[train.fraud == 1]
    rows = pd.concat([frauds, train[train.fraud == 0].sample(len(frauds), random_state=0)])
    model = GaussianNB().fit(rows[new.columns], rows.fraud)
    scores = model.predict_proba(held_out[new.columns])[:, 1]
    repair = IsotonicRegression(out_of_bounds="clip").fit(scores, held_out.fraud)
    p = repair.predict(model.predict_proba(new)[:, 1])
    return list(p), [int(each >= cost_fp / (cost_fp + cost_fn)) for each in p]
