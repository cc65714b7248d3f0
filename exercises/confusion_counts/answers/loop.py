def confusion_counts(y_true, y_pred):
    tn = fp = fn = tp = 0
    for truth, guess in zip(y_true, y_pred, strict=True):
        if truth == 1 and guess == 1:
            tp += 1
        elif truth == 1:
            fn += 1
        elif guess == 1:
            fp += 1
        else:
            tn += 1
    return tn, fp, fn, tp
