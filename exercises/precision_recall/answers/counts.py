def confusion_counts(y_true, y_pred):
    pairs = list(zip(y_true, y_pred, strict=True))
    return tuple(pairs.count(cell) for cell in [(0, 0), (0, 1), (1, 0), (1, 1)])


def precision_recall(y_true, y_pred):
    _tn, fp, fn, tp = confusion_counts(y_true, y_pred)
    precision = tp / (tp + fp) if tp + fp else 0
    recall = tp / (tp + fn) if tp + fn else 0
    return precision, recall
