def best_threshold(y_true, scores, cost_fp, cost_fn):
    cost = cost_fp * list(y_true).count(0)
    bills, previous = [], None
    for score, truth in sorted(zip(scores, y_true, strict=True), key=lambda row: row[0]):
        if score != previous:
            bills.append((cost, score))
        cost += cost_fn if truth else -cost_fp
        previous = score
    bills.append((cost, float("inf")))
    return min(bills)[1]
