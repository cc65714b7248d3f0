def a_given_b(both, only_a, only_b, neither):
    """Among the cases with B, the share that have A."""
    with_b = both + only_b
    share = both / with_b
    return share


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(a_given_b(12, 8, 4, 76))
