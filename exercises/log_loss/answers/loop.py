import math

EPSILON = 1e-15


def log_loss(y_true, p):
    total = 0
    for label, forecast in zip(y_true, p, strict=True):
        safe = min(max(forecast, EPSILON), 1 - EPSILON)
        if label == 1:
            total -= math.log(safe)
        else:
            total -= math.log(1 - safe)
    return total / len(p)
