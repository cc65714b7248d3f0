import numpy as np


def odds_ratio(beta, delta, verbose=False):
    print("beta is", beta)
    return np.exp(beta) ** delta


def table_odds_ratio(*cells):
    table = np.reshape(cells, (2, 2))
    return np.array(table.diagonal().prod() / np.fliplr(table).diagonal().prod())


if __name__ == "__main__":
    raise SystemExit("the check must not run this")
