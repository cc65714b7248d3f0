def apply_threshold(scores, threshold):
    return (scores >= threshold).astype(int)
