def divide(top, bottom):
    return top / bottom if bottom else 0


def average_f1(y_true, y_pred, average):
    true, predicted = y_true.tolist(), y_pred.tolist()
    pairs = list(zip(true, predicted, strict=True))
    classes = set(true) | set(predicted)
    total = 0
    for label in classes:
        precision = divide(pairs.count((label, label)), predicted.count(label))
        recall = divide(pairs.count((label, label)), true.count(label))
        f1 = divide(2 * precision * recall, precision + recall)
        total += f1 / len(classes) if average == "macro" else f1 * true.count(label) / len(true)
    return total
