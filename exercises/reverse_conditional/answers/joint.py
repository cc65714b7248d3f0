def reverse(p_a, b_if_a, b_if_not):
    both = p_a * b_if_a
    return both / (both + (1 - p_a) * b_if_not)
