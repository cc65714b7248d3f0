from scipy.special import rel_entr, xlogy


def expected_brier(q, p):
    return q - 2 * q * p + p * p


def expected_log_loss(q, p):
    return -(xlogy(q, p) + xlogy(1 - q, 1 - p))


def kl_divergence(q, p):
    return rel_entr([q, 1 - q], [p, 1 - p]).sum()
