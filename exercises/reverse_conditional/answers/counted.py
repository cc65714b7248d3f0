def reverse(p_a, b_if_a, b_if_not):
    with_a = 100 * p_a
    ways = [with_a * b_if_a, (100 - with_a) * b_if_not]
    return ways[0] / sum(ways)
