def centre_columns(X):
    means = sum(X) / len(X)
    return [[row[j] - means[j] for j in range(len(row))] for row in X]
