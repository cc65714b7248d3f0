from statistics import fmean


def reliability_curve(y_true, p, bins):
    members = {}
    for outcome, forecast in zip(y_true, p, strict=True):
        index = min(int(forecast * bins), bins - 1)
        members.setdefault(index, []).append((forecast, outcome))
    groups = [members[index] for index in sorted(members)]
    forecasts = [fmean(forecast for forecast, _ in group) for group in groups]
    frequencies = [fmean(outcome for _, outcome in group) for group in groups]
    counts = [len(group) for group in groups]
    return forecasts, frequencies, counts


def brier_decomposition(y_true, p, bins):
    calibration = refinement = 0
    for said, seen, count in zip(*reliability_curve(y_true, p, bins), strict=True):
        calibration += count / len(p) * (said - seen) ** 2
        refinement += count / len(p) * seen * (1 - seen)
    return calibration, refinement
