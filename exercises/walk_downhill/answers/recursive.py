def descend(x, rate, steps):
    if steps == 0:
        return x
    return descend(x - rate * (2 * x - 6), rate, steps - 1)
