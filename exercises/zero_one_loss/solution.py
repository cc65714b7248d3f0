import numpy as np


def zero_one_loss(y_true, y_pred):
    """The share of the cases that were given the wrong label."""
    wrong = y_true != y_pred
    # True counts as 1, so the sum counts the errors.
    errors = np.sum(wrong)
    loss = errors / len(y_true)
    return loss


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 0, 1, 0])
    y_pred = np.array([1, 1, 0, 0, 0])
    print(zero_one_loss(y_true, y_pred))
