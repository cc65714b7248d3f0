def class_mean(x, y, label):
    return x[y == label].mean()
