def average(values):
    return sum(values) / len(values)


def gaussian_fit(X, y):
    by_label = {}
    for row, label in zip(X.tolist(), y.tolist(), strict=True):
        by_label.setdefault(label, []).append(row)
    priors, means, variances = [], [], []
    for label in sorted(by_label):
        columns = list(zip(*by_label[label], strict=True))
        priors.append(len(by_label[label]) / len(y))
        means.append(tuple(average(column) for column in columns))
        variances.append([average([(x - average(c)) ** 2 for x in c]) for c in columns])
    return [priors, means, variances]
