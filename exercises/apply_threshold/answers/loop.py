def apply_threshold(scores, threshold):
    decisions = []
    for score in scores:
        decisions.append(1 if score >= threshold else 0)
    return decisions
