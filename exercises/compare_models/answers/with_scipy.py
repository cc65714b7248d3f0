from scipy.stats import ttest_rel
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def compare(train, test):
    right = []
    for model in (LogisticRegression(), GaussianNB()):
        scaled = make_pipeline(StandardScaler(), model)
        scaled.fit(train.drop(columns="left"), train["left"])
        right.append(1.0 * (scaled.predict(test.drop(columns="left")) == test["left"]))
    interval = ttest_rel(*right).confidence_interval()
    return [right[0].mean() - right[1].mean(), interval.low, interval.high]
