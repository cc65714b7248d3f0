def apply_threshold(scores, threshold):
    flagged = scores >= threshold
    decisions = scores.copy()
    decisions[flagged] = 1
    decisions[~flagged] = 0
    return decisions
