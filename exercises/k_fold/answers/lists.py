def k_fold(n, k):
    rounds = []
    start = 0
    for fold in range(k):
        stop = start + n // k + (1 if fold < n % k else 0)
        check = list(range(start, stop))
        train = [row for row in range(n) if row not in check]
        rounds.append((train, check))
        start = stop
    return rounds
