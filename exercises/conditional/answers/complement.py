def a_given_b(both, only_a, only_b, neither):
    return 1 - only_b / (both + only_b)
