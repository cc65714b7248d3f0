import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB


def compare(train, test):
    """(gap, low, high): logistic regression's accuracy minus NB's."""
    X, y = train.drop(columns="left"), train["left"]
    X_test, y_test = test.drop(columns="left"), test["left"].to_numpy()
    old_is_right = GaussianNB().fit(X, y).predict(X_test) == y_test
    new_is_right = LogisticRegression().fit(X, y).predict(X_test) == y_test
    # 1, 0 or -1 for each customer. Subtracting first is what pairs them.
    gains = new_is_right.astype(int) - old_is_right.astype(int)
    random = np.random.default_rng(0)
    gaps = [random.choice(gains, len(gains)).mean() for _ in range(2000)]
    low, high = np.quantile(gaps, [0.025, 0.975])
    return gains.mean(), low, high


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    train, test = load_train(), load_test()
    print(train.head(3))
    print(np.round(compare(train, test), 3))
