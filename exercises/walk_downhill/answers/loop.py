def descend(x, rate, steps):
    for _ in range(steps):
        x -= rate * 2 * (x - 3)
    return x
