import numpy as np


def log_loss(y_true, p):
    """The mean of minus the log of the probability of what happened."""
    # The logarithm of 0 is not finite, so stay off both ends.
    clipped = np.clip(p, 1e-15, 1 - 1e-15)
    # The probability that was given to what really happened.
    p_outcome = np.where(y_true == 1, clipped, 1 - clipped)
    losses = -np.log(p_outcome)
    mean_loss = np.mean(losses)
    return mean_loss


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([1, 0, 0])
    p = np.array([0.9, 0.2, 0.6])
    print(log_loss(y_true, p))
