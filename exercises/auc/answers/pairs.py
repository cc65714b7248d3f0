def roc_auc(y_true, scores):
    positives = [s for y, s in zip(y_true, scores, strict=True) if y == 1]
    negatives = [s for y, s in zip(y_true, scores, strict=True) if y == 0]
    wins = 0
    for positive in positives:
        for negative in negatives:
            if positive > negative:
                wins += 1
            elif positive == negative:
                wins += 0.5
    return wins / (len(positives) * len(negatives))
