def slope(x):  # given
    return 2 * (x - 3)


def descend(x, rate, steps):
    """Where x ends, after this many steps against the slope."""
    for _ in range(steps):
        move = rate * slope(x)
        x = x - move
    return x


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    for steps in [1, 2, 20]:
        print(steps, descend(7, 0.25, steps))
