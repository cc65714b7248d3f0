import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB


def compare(train, test):
    X, y = train.iloc[:, :-1], train.left
    a = GaussianNB().fit(X, y).predict(test[X.columns]) == test.left.to_numpy()
    b = LogisticRegression().fit(X, y).predict(test[X.columns]) == test.left.to_numpy()
    gaps = []
    for _ in range(1000):
        rows = np.random.randint(len(a), size=len(a))
        gaps.append(b[rows].mean() - a[rows].mean())
    return b.mean() - a.mean(), *np.percentile(gaps, [2.5, 97.5])
