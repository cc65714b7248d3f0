from scipy.stats import rankdata


def roc_auc(y_true, scores):
    positives = y_true.sum()
    negatives = len(y_true) - positives
    rank_sum = rankdata(scores)[y_true == 1].sum()
    area = (rank_sum - positives * (positives + 1) / 2) / (positives * negatives)
    return float(area)
