import math


def gaussian_density(x, mean, variance):
    """The height at x of the bell with this mean and variance."""
    # The height of the bell at its mean.
    height = 1 / math.sqrt(2 * math.pi * variance)
    squared_distance = (x - mean) ** 2
    exponent = -squared_distance / (2 * variance)
    density = height * math.exp(exponent)
    return density


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(gaussian_density(4, 1, 2.25))

    # The area under the bell, in thin strips. It should be 1.
    points = [n / 100 for n in range(-900, 1100)]
    print(sum(0.01 * gaussian_density(x, 1, 2.25) for x in points))
