def f(x):  # given
    return x**3


def slope(x, h):
    """Rise over run, from x to x + h."""
    rise = f(x + h) - f(x)
    steepness = rise / h
    return steepness


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    for h in [0.5, 0.1, 0.001]:
        print(h, slope(2, h))
