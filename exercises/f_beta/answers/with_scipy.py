from scipy.stats import hmean


def f_beta(y_true, y_pred, beta):
    tp = y_true @ y_pred
    if not tp:
        return 0.0
    return hmean([tp / y_pred.sum(), tp / y_true.sum()], weights=[1, beta**2])
