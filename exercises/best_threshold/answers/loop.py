import math


def best_threshold(y_true, scores, cost_fp, cost_fn):
    best, least = None, math.inf
    for threshold in [*sorted(set(scores)), math.inf]:
        fp = fn = 0
        for truth, score in zip(y_true, scores, strict=True):
            if score >= threshold:
                fp += truth == 0
            else:
                fn += truth == 1
        cost = cost_fp * fp + cost_fn * fn
        if cost < least:
            best, least = threshold, cost
    return best
