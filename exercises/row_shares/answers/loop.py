def row_shares(S):
    return [row / sum(row) for row in S]
