import numpy as np


def reliability_curve(y_true, p, bins):
    """(forecasts, frequencies, counts) of the bins that have cases."""
    # A forecast of exactly 1 would start a bin of its own.
    bin_numbers = np.minimum(np.floor(p * bins), bins - 1)
    forecasts, frequencies, counts = [], [], []
    # np.unique lists only the bins that have cases, in order.
    for number in np.unique(bin_numbers):
        inside = bin_numbers == number
        counts.append(np.sum(inside))
        forecasts.append(np.mean(p[inside]))
        frequencies.append(np.mean(y_true[inside]))
    return np.array(forecasts), np.array(frequencies), np.array(counts)


def brier_decomposition(y_true, p, bins):
    """(calibration, refinement), from the same bins."""
    forecasts, frequencies, counts = reliability_curve(y_true, p, bins)
    weights = counts / len(p)
    calibration = np.sum(weights * (forecasts - frequencies) ** 2)
    refinement = np.sum(weights * frequencies * (1 - frequencies))
    return calibration, refinement


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array([0, 1, 0, 1, 1])
    p = np.array([0.1, 0.2, 0.0, 0.8, 1.0])
    print(reliability_curve(y_true, p, 4))
    print(brier_decomposition(y_true, p, 4))
