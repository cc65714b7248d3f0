from collections import Counter


def f_beta(y_true, y_pred, beta=1.0):
    cells = Counter(zip(y_true, y_pred, strict=True))
    catches = (1 + beta * beta) * cells[1, 1]
    try:
        return catches / (catches + beta * beta * cells[1, 0] + cells[0, 1])
    except ZeroDivisionError:
        return 0.0
