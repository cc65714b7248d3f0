def reverse(p_a, b_if_a, b_if_not):
    """The probability of A, given B."""
    both = p_a * b_if_a
    only_b = (1 - p_a) * b_if_not
    share = both / (both + only_b)
    return share


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(reverse(0.3, 0.5, 0.1))
