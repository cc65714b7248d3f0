def row_shares(S):
    return (S.T / S.T.sum(axis=0)).T
