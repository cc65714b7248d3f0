import numpy as np

# Supplied by Clasifica, ready to call:
#   apply_threshold(scores, threshold) gives 1 or 0 for each score.
#   confusion_counts(y_true, y_pred) gives (tn, fp, fn, tp).
# To use your own answer, or to run with plain python, uncomment:
from apply_threshold import apply_threshold  # supplied
from confusion_counts import confusion_counts  # supplied


def best_threshold(y_true, scores, cost_fp, cost_fn):
    """The cheapest of the scores and np.inf; the lowest, if tied."""
    # From lowest to highest, with "flag nobody" last.
    candidates = np.append(np.unique(scores), np.inf)
    costs = []
    for threshold in candidates:
        y_pred = apply_threshold(scores, threshold)
        tn, fp, fn, tp = confusion_counts(y_true, y_pred)
        costs.append(cost_fp * fp + cost_fn * fn)
    # argmin takes the first of equal costs: the lowest threshold.
    best = candidates[np.argmin(costs)]
    return best


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([0, 0, 0, 1, 1, 0, 1, 1, 1, 1])
    scores = np.array([.15, .32, .48, .55, .62, .71, .78, .85, .91, .95])
    print(best_threshold(y_true, scores, 3, 1))
    print(best_threshold(y_true, scores, 1, 3))
