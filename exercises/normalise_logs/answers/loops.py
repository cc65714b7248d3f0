import math


def normalise_logs(log_scores):
    rows = []
    for row in log_scores.tolist():
        scores = [math.exp(value - max(row)) for value in row]
        rows.append([score / sum(scores) for score in scores])
    return rows
