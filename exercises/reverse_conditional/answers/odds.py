def reverse(p_a, b_if_a, b_if_not):
    odds = p_a / (1 - p_a) * b_if_a / b_if_not
    return odds / (1 + odds)
