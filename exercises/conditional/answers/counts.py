def a_given_b(both, only_a, only_b, neither):
    return both / (both + only_b)
