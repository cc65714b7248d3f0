def centre_columns(X):
    return X - X.mean(axis=0)
