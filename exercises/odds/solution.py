import math


def odds(p):
    """The odds in favour of an event of probability p."""
    in_favour = p / (1 - p)
    return in_favour


def log_odds(p):
    """The natural logarithm of those odds."""
    logarithm = math.log(odds(p))
    return logarithm


def probability_from_odds(odds):
    """The probability of an event with these odds."""
    # Odds of 3 are 3 cases of yes in every 3 + 1.
    probability = odds / (odds + 1)
    return probability


def probability_after(p, ratio):
    """What p becomes under this odds ratio."""
    # The ratio multiplies the odds, not the probability.
    new_odds = odds(p) * ratio
    return probability_from_odds(new_odds)


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(odds(0.75))
    print(log_odds(0.75))
    print(probability_from_odds(3))
    print(probability_after(0.4, 3))
