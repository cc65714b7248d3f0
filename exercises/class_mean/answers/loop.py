def class_mean(x, y, label):
    kept = [x[i] for i in range(len(x)) if y[i] == label]
    return sum(kept) / len(kept)
