import numpy as np


def k_fold(n, k):
    """A list with a pair (train, check) of row numbers for each fold."""
    rows = np.arange(n)
    rounds = []
    start = 0
    for fold in range(k):
        size = n // k
        # The spare rows go to the first folds, one each.
        if fold < n % k:
            size += 1
        check = rows[start : start + size]
        train = np.concatenate([rows[:start], rows[start + size :]])
        rounds.append((train, check))
        start += size
    return rounds


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    for train, check in k_fold(7, 3):
        print("fit on", train, "check on", check)
