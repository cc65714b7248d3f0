import math


def expected_brier(q, p):
    """The mean Brier loss of reporting p when the truth is q."""
    loss_if_one = (1 - p) ** 2
    loss_if_zero = p**2
    expected = q * loss_if_one + (1 - q) * loss_if_zero
    return expected


def expected_log_loss(q, p):
    """The mean log loss of reporting p when the truth is q."""
    expected = 0
    # An outcome that never happens is left out: it costs nothing.
    if q > 0:
        loss_if_one = -math.log(p)
        expected += q * loss_if_one
    if q < 1:
        loss_if_zero = -math.log(1 - p)
        expected += (1 - q) * loss_if_zero
    return expected


def kl_divergence(q, p):
    """The extra log loss of reporting p instead of q."""
    # Even the truth has a loss, and that is the entropy.
    entropy = expected_log_loss(q, q)
    divergence = expected_log_loss(q, p) - entropy
    return divergence


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    for p in (0.5, 0.6, 0.7, 0.8, 0.9):
        print(p, expected_brier(0.7, p))
