def a_given_b(both, only_a, only_b, neither):
    n = both + only_a + only_b + neither
    return (both / n) / ((both + only_b) / n)
