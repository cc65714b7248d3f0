def average_precision(y_true, scores):
    cases = list(zip(scores, y_true, strict=True))
    thresholds = [score for score, label in cases if label == 1]
    total = 0
    for threshold in thresholds:
        labels = [label for score, label in cases if score >= threshold]
        total += sum(labels) / len(labels)
    return total / len(thresholds)
