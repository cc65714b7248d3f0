import math


def odds_ratio_interval(beta, standard_error, delta):
    """(low, high): the 95% interval of the odds ratio for delta units."""
    margin = 1.96 * standard_error
    one_end = math.exp((beta - margin) * delta)
    other_end = math.exp((beta + margin) * delta)
    # A negative delta swaps the ends.
    return min(one_end, other_end), max(one_end, other_end)


def table_interval(exposed_yes, exposed_no, unexposed_yes, unexposed_no):
    """(low, high): the 95% interval of the table's odds ratio."""
    ratio = (exposed_yes / exposed_no) / (unexposed_yes / unexposed_no)
    log_ratio = math.log(ratio)
    cells = [exposed_yes, exposed_no, unexposed_yes, unexposed_no]
    error = math.sqrt(sum(1 / count for count in cells))
    return odds_ratio_interval(log_ratio, error, 1)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(odds_ratio_interval(0.69, 0.32, 1))
    print(table_interval(30, 20, 10, 70))
