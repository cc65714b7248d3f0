from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB


def compare(train, test):
    y, y_test = train.pop("left"), test.pop("left")
    old, new = (m.fit(train, y).predict(test) for m in (GaussianNB(), LogisticRegression()))
    gains = (new == y_test).astype(int) - (old == y_test).astype(int)
    margin = 1.96 * gains.std() / len(gains) ** 0.5
    return gains.mean(), gains.mean() - margin, gains.mean() + margin
