import math


def ratio_from_logs(log_a, log_b):
    """a / b, from the logs of a and b."""
    gap = log_a - log_b
    ratio = math.exp(gap)
    return ratio


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(ratio_from_logs(-1, -3))
