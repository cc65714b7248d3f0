import math


def odds_ratio(beta, delta):
    """The factor on the odds when the feature grows by delta."""
    change = beta * delta
    # Adding to the log-odds multiplies the odds.
    ratio = math.exp(change)
    return ratio


def table_odds_ratio(exposed_yes, exposed_no, unexposed_yes, unexposed_no):
    """The odds ratio of the exposed against the unexposed."""
    exposed_odds = exposed_yes / exposed_no
    unexposed_odds = unexposed_yes / unexposed_no
    ratio = exposed_odds / unexposed_odds
    return ratio


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(odds_ratio(-0.08, 10))
    print(table_odds_ratio(30, 20, 10, 70))
