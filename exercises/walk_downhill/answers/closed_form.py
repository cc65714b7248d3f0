def descend(x, rate, steps):
    return 3 + (x - 3) * (1 - 2 * rate) ** steps
